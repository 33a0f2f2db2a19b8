// Shows each message in turn, at each end of the page, and lists what it covers or loses.
([play, messages, isCramped]) => {
  const $ = (selector) => document.querySelector(selector);
  const faults = new Set();
  const overlap = (a, b) => {
    const [left, top] = [Math.max(a.left, b.left, 0), Math.max(a.top, b.top, 0)];
    const [right, bottom] = [Math.min(a.right, b.right, innerWidth), Math.min(a.bottom, b.bottom, innerHeight)];
    return right - left > 1 && bottom - top > 1 ;
  };
  const selector = $(":modal") ? ":modal :is(h2, p, button)" : `${play}, main :is(button, a), #shell-unsaved`;
  const things = [...document.querySelectorAll(selector)].filter((element) => !element.closest("#notices"));

  function check(message, name) {
    const box = message.getBoundingClientRect();
    const isAtHome = !message.closest("#toast, #undo, #notice")?.style.translate;
    const isInside = box.left >= -1 && box.top >= -1 && box.right <= innerWidth + 1 && box.bottom <= innerHeight + 1;
    if (!isInside || box.width < 40) faults.add(`${name}: out of sight`);
    if ([message, ...message.children].some((part) => part.scrollWidth > part.clientWidth + 1)) faults.add(`${name}: cut off`);
    for (const thing of things) {
      if (!overlap(box, thing.getBoundingClientRect()) || !thing.checkVisibility({ visibilityProperty: true })) continue;
      // A scrolled page may have no free place but its prose, and a zoomed one none at all.
      // A link to copy is taller than any.
      const hasNoPlace = isCramped || message.querySelector(".link");
      if (!$(":modal") && !isAtHome && (hasNoPlace || !thing.matches("button, a, .stats, .hud, #frame, #field"))) continue;
      const dialog = $(":modal");
      if (dialog && dialog.scrollTop + dialog.clientHeight < dialog.scrollHeight - 1) continue;
      faults.add(`${name}: covers ${thing.id || thing.className || thing.tagName}`);
    }
    if (!$("#maze") || $(":modal")) return;
    const hero = $("#hero").getBoundingClientRect(); // and the cells that one step leads to
    const reach = innerHeight < 290 ? 0 : (32 * $("#maze").clientWidth) / $("#maze").width;
    if (overlap(box, new DOMRect(hero.x - reach, hero.y - reach, hero.width + 2 * reach, hero.height + 2 * reach)))
      faults.add(`${name}: covers the player`);
  }

  for (const [kind, text] of messages) {
    $("#notices").dataset.newest = kind === "banner" ? "" : kind;
    $("#undo").hidden = false;
    if (kind === "notice") $("#notice").replaceChildren(document.createElement("p"));
    const message = $(kind === "notice" ? "#notice p" : `#${kind}`);
    const [words, link] = text.split(/(?= https:)/);
    if (words) message.textContent = words;
    if (link) message.append(Object.assign(document.createElement("span"), { className: "link", textContent: link }));
    for (const [where, y] of [["", 0], [", scrolled", 70], [", scrolled to the end", 9999]]) {
      scrollTo(0, y);
      $(":modal")?.scrollTo(0, y);
      dispatchEvent(new Event("scroll")); // which would otherwise come with the next frame
      if (!y || scrollY || $(":modal")?.scrollTop) check(message, (text || kind).slice(0, 12) + where);
    }
    if (kind === "banner") message.textContent = "";
  }
  $("#notices").dataset.newest = "";
  scrollTo(0, 0);
  return [...faults];
}
