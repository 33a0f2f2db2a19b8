// The site's saves, as the hub sees them: texts by game and name. docs/saves.md lists the names.

/** @typedef {Record<string, Record<string, string>>} Saves */
/**
 * The hub only ever adds keys, so it cannot destroy a save. `remove` takes back what it added.
 * @typedef {object} Store
 * @property {() => Promise<Saves>} read
 * @property {(slug: string, texts: Record<string, string>) => Promise<void>} add
 * @property {(slug: string, names: string[]) => Promise<void>} remove
 */

export const FRAME_SIGN = "#saves";

/**
 * @param {string} folder The path of the site's root.
 * @returns {Store}
 */
export function storeAt(folder) {
  const prefix = `quadrille:${folder}games/`;
  return {
    async read() {
      /** @type {Saves} */
      const saves = Object.create(null);
      for (const key of Object.keys(localStorage).sort()) {
        const [, slug, name] =
          (key.startsWith(prefix) && key.slice(prefix.length).match(/^([\w-]+)\/:(.+)$/s)) || [];
        if (slug) saves[slug] = { ...saves[slug], [name]: localStorage.getItem(key) ?? "" };
      }
      return saves;
    },
    async add(slug, texts) {
      for (const [name, text] of Object.entries(texts))
        localStorage.setItem(`${prefix}${slug}/:${name}`, text);
    },
    async remove(slug, names) {
      for (const name of names) localStorage.removeItem(`${prefix}${slug}/:${name}`);
    },
  };
}

/**
 * The line that a game left in its save: "" if there is nothing to lose, and null if it left none.
 * @param {string} text
 * @returns {string | null}
 */
export function summaryOf(text) {
  try {
    const { summary } = JSON.parse(text);
    return typeof summary === "string" ? summary : null;
  } catch {
    return "";
  }
}

/**
 * The summary of the campaign that a game would open now.
 * @param {Record<string, string>} texts
 */
export function campaignSummary(texts = {}) {
  const names = Object.keys(texts).filter((name) => /^game(:restored:\d+)?$/.test(name));
  const summaries = names.sort().map((name) => summaryOf(texts[name]));
  const real = summaries.filter((summary) => summary !== "");
  return real.length ? real[real.length - 1] : "";
}
