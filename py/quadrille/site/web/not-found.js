// The 404 page's entry. It is served at any depth and cannot know the site's path, so it looks upward for it.

async function findHub() {
  const folders = location.pathname.split("/").slice(0, -1);
  for (let depth = Math.min(folders.length, 8); depth > 0; depth--) {
    const folder = `${location.origin}${folders.slice(0, depth).join("/")}/`;
    const manifest = await fetch(`${folder}manifest.json`)
      .then((response) => response.json())
      .catch(() => null);
    if (manifest?.start_url === "./") return folder;
  }
  return "/";
}

findHub().then((hub) => {
  const link = /** @type {HTMLAnchorElement} */ (document.getElementById("hub"));
  link.href = hub;
  link.hidden = false;
});
