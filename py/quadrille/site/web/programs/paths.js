// File names as Windows and macOS read them: with either slash, in any letter case, and from the
// top of the author's own disk.

const ON_AUTHORS_MACHINE = /(?:^|\/)[a-z]:\/|^\/users\/|^\/home\/(?!pyodide(?:\/|$))/i;

/** @param {string} name */
const fold = (name) => name.normalize().toLowerCase();

/**
 * The path that a program means. One that is right already stays as it is.
 * @param {string} path
 * @param {string} programFolder
 * @param {(folder: string) => string[]} list The names in a folder. There are none if it is missing.
 */
export function desktopPath(path, programFolder, list) {
  const slashed = path.replaceAll("\\", "/");
  const top = slashed.match(ON_AUTHORS_MACHINE);
  if (!top) return matchCase(slashed, list);
  // The program's folder takes the place of all that comes before the first name that it has.
  const parts = slashed
    .slice((top.index ?? 0) + top[0].length)
    .split("/")
    .filter(Boolean);
  const own = new Set(list(programFolder).map(fold));
  const start = parts.findIndex((part) => own.has(fold(part)));
  const isProgramFolder = start < 0 && !parts.at(-1)?.includes(".");
  return isProgramFolder ? programFolder : matchCase([programFolder, ...parts.slice(start)].join("/"), list);
}

/** @type {(path: string, list: (folder: string) => string[]) => string} */
function matchCase(path, list) {
  const parts = path.split("/");
  for (const [at, part] of parts.entries()) {
    const names = list(at ? `${parts.slice(0, at).join("/")}/` : ".");
    const alike = names.includes(part) ? [] : names.filter((name) => fold(name) === fold(part));
    if (alike.length === 1) parts[at] = alike[0];
  }
  return parts.join("/");
}
