// The builder joins this file, an edition's files and a page's files into one inline script.

const page = JSON.parse(document.getElementById("page-data").textContent);
const siteRoot = new URL(page.root, location.href);
const address = (path) => new URL(path, siteRoot).href;
const byId = (id) => document.getElementById(id);

// Files that this page downloaded, by path, which the service worker need not fetch again.
const inHand = new Map();

// Settles when the page has what it needs, so that background work may begin.
const pageSettled = new Promise((resolve) =>
  addEventListener(page.urls ? "game-ready" : "load", resolve, { once: true }),
);
