// Holds the site's CSS and JavaScript to the oldest browsers that docs/hosting.md names, by MDN's data.
// It goes by names alone. A member counts as too new only if all that bear its name are.

import assert from "node:assert";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { transformSync } from "esbuild";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");
const read = (path) => readFileSync(path, "utf8");
const [, chrome, firefox, safari] = read("docs/hosting.md").match(
  /need Chrome (\d+), Firefox (\d+), Safari (\d+\.\d+)/,
);
const OLDEST = { chrome, firefox, safari };
const EXCUSED = JSON.parse(read("tests/browser_support.json"));

const isBy = (version, oldest) =>
  typeof version === "string" && version.replace("≤", "").localeCompare(oldest, "en", { numeric: true }) <= 0;

/** The oldest browsers that lack a feature, or have only part of it. */
function lacking({ __compat: facts }) {
  return Object.entries(OLDEST).flatMap(([browser, oldest]) => {
    const ways = [facts?.support[browser] ?? { version_added: "1" }].flat();
    const holding = ways.filter(
      (way) => isBy(way.version_added, oldest) && !isBy(way.version_removed, oldest),
    );
    // A part that has since been made whole is a fault of that age.
    const isWhole = (way) => !(way.partial_implementation && way.version_removed);
    const plain = holding.filter((way) => !(way.flags || way.prefix || way.alternative_name));
    return plain.some(isWhole) ? [] : [`${browser} ${oldest}`];
  });
}

/** Every feature below `node`, by its own name. */
function byName(node, depth, found = new Map()) {
  for (const [name, child] of Object.entries(node)) {
    if (name === "__compat") continue;
    const bare = name.replace(/_static$/, "");
    found.set(bare, [...(found.get(bare) ?? []), child]);
    if (depth > 1) byName(child, depth - 1, found);
  }
  return found;
}

const globals = { ...data.api, ...data.api.Window, ...data.javascript.builtins };
const members = byName(data.javascript.builtins, 2, byName(data.api, 2));
const functions = byName(data.css.types, 3);
const all = (text, pattern) => [...text.matchAll(pattern)].map((found) => found.slice(1));

function* inScript(source) {
  const { code } = transformSync(source, { minifyWhitespace: true, legalComments: "none" });
  for (const [owner, name] of all(code, /(?<![.\w])([A-Z]\w+)\.(\w+)/g))
    yield [`${owner}.${name}`, [globals[owner]?.[`${name}_static`] ?? globals[owner]?.[name]]];
  for (const [name] of all(code, /new (\w+)/g)) yield [name, [globals[name]]];
  for (const [name] of all(code, /(?<![.\w])(\w+)\(/g))
    if (!new RegExp(`(function|const|let) ${name}\\b`).test(code)) yield [name, [data.api.Window[name] ?? data.api[name]]];
  for (const [name] of all(code, /[\w)\]]\??\.(\w+)\(/g)) yield [`.${name}`, members.get(name) ?? []];
}

function* inStyle(source) {
  const css = source.replace(/\/\*.*?\*\/|url\(.*?\)/gs, "");
  const { properties, selectors, types } = data.css;
  for (const [name] of all(css, /@([\w-]+)/g)) yield [`@${name}`, [data.css["at-rules"][name]]];
  for (const [name] of all(css, /@media[^{]*\(([\w-]+)/g)) yield [name, [data.css["at-rules"].media[name]]];
  for (const [selector] of all(css, /(?<=^|[{};])([^{};@]+)\{/g))
    for (const [name] of all(selector, /:(\w[\w-]*)/g)) yield [`:${name}`, [selectors[name]]];
  for (const [name, value] of all(css, /(?<=[{;])\s*([\w-]+)\s*:([^{};]+)(?=[;}])/g)) {
    if (!name.startsWith("-") && !css.includes(`-webkit-${name}:`)) yield [name, [properties[name]]];
    for (const [word] of all(value, /([\w-]+)/g)) yield [`${name}: ${word}`, [properties[name]?.[word]]];
    for (const [call] of all(value, /([\w-]+)\(/g)) yield [`${call}()`, functions.get(call) ?? []];
    for (const [unit] of all(value, /\d([a-z]+)\b/g)) yield [unit, [types.length[unit]]];
  }
}

function* features(path) {
  const text = read(path);
  if (path.endsWith(".js")) yield* inScript(text);
  else if (path.endsWith(".css")) yield* inStyle(text);
  else if (path.endsWith(".html")) for (const [css] of all(text, /<style>(.*?)<\/style>/gs)) yield* inStyle(css);
  else for (const [name] of all(text, /\.([a-z]+[A-Z]\w*)\(/g)) yield [`.${name}`, members.get(name) ?? []];
}

const shipped = execFileSync("git", ["ls-files", "py", "games", "examples", "index.html"], { encoding: "utf8" })
  .split("\n")
  .filter((path) => /\.(js|css|html|py)$/.test(path) && !/\/(bench\/|test_)/.test(path));
const tooNew = (found) =>
  [...found].flatMap(([name, meanings]) => {
    const gaps = meanings.filter(Boolean).map(lacking);
    return gaps.length && gaps.every((browsers) => browsers.length) ? [[name, gaps[0].join(", ")]] : [];
  });

// If MDN's data changed its shape, everything would pass.
const known = [...inScript("AbortSignal.timeout(1); a.union(b)"), ...inStyle("a:open { field-sizing: content; }")];
assert.deepEqual(
  tooNew(known).map(([name]) => name),
  ["AbortSignal.timeout", ".union", ":open", "field-sizing", "field-sizing: content"],
);

const [faults, unused] = [new Set(), new Set(Object.keys(EXCUSED))];
for (const path of shipped) {
  for (const [name, browsers] of tooNew(features(path))) {
    const feature = name in EXCUSED ? name : name.split(": ")[0];
    if (feature in EXCUSED) unused.delete(feature);
    else faults.add(`${path}: ${name} is not whole in ${browsers}`);
  }
}
for (const name of unused) faults.add(`${name} needs no excuse any more`);
for (const fault of faults) console.error(fault);
process.exitCode = faults.size ? 1 : 0;
