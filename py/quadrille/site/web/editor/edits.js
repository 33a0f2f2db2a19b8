// A visitor's edits, in localStorage. They lie apart from the saves, so no backup carries code.

/** @typedef {Record<string, string>} Texts By file name. */

/**
 * Each module has its own key, so that two tabs can edit two of them.
 * @param {string} prefix
 * @param {Texts} originals
 * @param {(isStored: boolean) => void} onWrite
 */
export function openEdits(prefix, originals, onWrite) {
  const names = Object.keys(originals);
  /** @type {Map<string, string | null>} What storage has refused, which lasts for this visit. */
  const unstored = new Map();

  /** @param {string} key */
  function get(key) {
    try {
      return unstored.has(key) ? unstored.get(key) : localStorage.getItem(prefix + key);
    } catch {
      return null;
    }
  }

  /** @type {(key: string, text: string | null) => void} */
  function set(key, text) {
    try {
      if (text === null) localStorage.removeItem(prefix + key);
      else localStorage.setItem(prefix + key, text);
      unstored.delete(key);
    } catch {
      unstored.set(key, text);
    }
    onWrite(![...unstored.values()].some((refused) => refused !== null));
  }

  /** @param {string} name */
  const textOf = (name) => get(`edited:${name}`) ?? originals[name];
  /** @param {string} name */
  const isEdited = (name) => textOf(name) !== originals[name];
  /** @type {(name: string, text: string) => void} */
  const edit = (name, text) => set(`edited:${name}`, text === originals[name] ? null : text);

  return {
    textOf,
    isEdited,
    edit,
    texts: () => Object.fromEntries(names.map((name) => [name, textOf(name)])),
    hasEdits: () => names.some(isEdited),
    canUndoReset: () => !names.some(isEdited) && names.some((name) => get(`reset:${name}`) !== null),
    reset() {
      for (const name of names) {
        set(`reset:${name}`, isEdited(name) ? textOf(name) : null);
        edit(name, originals[name]);
      }
    },
    undoReset() {
      for (const name of names) {
        edit(name, get(`reset:${name}`) ?? originals[name]);
        set(`reset:${name}`, null);
      }
    },
  };
}
