// Shows each message in turn, and lists what it covers or whether it leaves the screen.
async ([play, messages]) => {
  await new Promise((resolve) => setTimeout(resolve, 60));
  const $ = (selector) => document.querySelector(selector);
  const faults = [];
  const things = [...document.querySelectorAll(`${play}, main :is(button, a):not(#notices *), #shell-unsaved`)]
    .map((element) => [element.id || element.className, element.getBoundingClientRect()]);
  if ($("#maze")) {  // the adventurer and the cells that one step leads to
    const y = ($("#hud").getBoundingClientRect().bottom + $("#hint").getBoundingClientRect().top) / 2;
    const tile = 32 * $("#maze").clientWidth / $("#maze").width, reach = tile * (innerHeight < 290 ? 0.5 : 1.5);
    things.push(["player", new DOMRect(innerWidth / 2 - reach, y - reach, 2 * reach, 2 * reach)]);
  }
  for (const [kind, text] of messages) {
    $("#notices").dataset.newest = kind === "banner" ? "" : kind;
    $("#undo").hidden = false;
    if (kind === "notice") $("#notice").replaceChildren(document.createElement("p"));
    const message = $(kind === "notice" ? "#notice p" : `#${kind}`);
    const [words, link] = text.split(/(?= https:)/);
    if (words) message.textContent = words;
    if (link) message.append(Object.assign(document.createElement("span"), { className: "link", textContent: link }));
    const box = message.getBoundingClientRect(), name = (text || kind).slice(0, 20);
    const { scrollWidth, scrollHeight } = document.documentElement;
    const isInside = box.left >= -1 && box.top + scrollY >= -1 && box.right <= scrollWidth + 1 && box.bottom <= scrollHeight + 1;
    if (!isInside || box.width < 40) faults.push(`${name}: out of sight`);
    for (const [thing, other] of things) {
      const across = Math.min(box.right, other.right) - Math.max(box.left, other.left);
      const down = Math.min(box.bottom, other.bottom) - Math.max(box.top, other.top);
      if (across > 1 && down > 1) faults.push(`${name}: covers ${thing}`);
    }
  }
  return faults;
}
