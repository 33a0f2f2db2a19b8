/**
 * What another page says about itself. It is empty if the page is not one of ours.
 * @param {string} html
 * @returns {import("./download.js").FileList & { archives?: string[], optional?: string[], precached?: string[] }}
 */
export const pageDataIn = (html) => JSON.parse(html.match(/id="page-data">(.*?)<\/script>/s)?.[1] ?? "{}");
