// The 404 page's entry. It is served at any depth, so it has to find the site's path: the likely
// ones first, and then each folder above it. A game, or another site, may have a manifest too.

const link = /** @type {HTMLAnchorElement} */ (document.getElementById("hub"));
const { pathname, origin } = location;

async function findHub() {
  const above = pathname.split("/").map((_, depth, steps) => `${steps.slice(0, depth).join("/")}/`);
  const likely = [link.dataset.path, pathname.match(/^(.*\/)games\//)?.[1]];
  for (const folder of new Set([...likely, ...above.reverse()])) {
    if (!folder || !pathname.startsWith(folder)) continue;
    const manifest = await fetch(`${origin}${folder}manifest.json`)
      .then((response) => response.json())
      .catch(() => null);
    if (manifest?.start_url === "./" && manifest.name === link.dataset.name) return origin + folder;
  }
  return "/";
}

findHub().then((hub) => {
  link.href = hub;
  link.hidden = false;
});
