// What one game's saves say of its progress, to a page that has no Python to open them.

import { baseNameOf, GAME, parseName } from "./keys.js";

/**
 * @typedef {object} Metadata
 * @property {string | null} summary "" if there is nothing to lose, and null if the game left none.
 * @property {boolean} finished
 * @property {number} played
 * @property {string} content The same for two saves of one state, whenever each was written.
 */
/** @typedef {Metadata & { name: import("./keys.js").Name }} Game */

/**
 * @param {string} text
 * @returns {Metadata}
 */
export function metadataOf(text) {
  try {
    const { summary, finished, played, format, state } = JSON.parse(text);
    return {
      summary: typeof summary === "string" ? summary : null,
      finished: finished === true,
      played: Number(played) || 0,
      content: state ? JSON.stringify([format, state]) : text,
    };
  } catch {
    return { summary: "", finished: false, played: 0, content: text };
  }
}

/**
 * Statuses, the lowest first: a restored game replaces the current one, which came after any earlier
 * one.
 */
const PRECEDENCE = ["earlier", "", "restored"];

/**
 * The player's own game, and the linked game that was played last. Either may be missing.
 * @param {Record<string, string>} texts
 * @returns {{ own?: Game, linked?: Game }}
 */
export function gamesToContinue(texts = {}) {
  /** @type {Map<string, Game>} */
  const bySlot = new Map();
  /** @type {(game: Game) => number} */
  const rank = ({ name }) => PRECEDENCE.indexOf(name.status);
  for (const [text, save] of Object.entries(texts)) {
    const name = parseName(text);
    if (name.slot !== GAME || name.status === "unreadable" || (name.status === "earlier" && !name.link))
      continue;
    const [game, other] = [{ ...metadataOf(save), name }, bySlot.get(baseNameOf(name))];
    const isAhead = !other || (rank(game) - rank(other) || name.number - other.name.number) > 0;
    if (game.summary !== "" && isAhead) bySlot.set(baseNameOf(name), game);
  }
  /** @type {(game: Game) => number} */
  const timestamp = (game) => game.name.number || game.played;
  let linked;
  for (const game of bySlot.values())
    if (game.name.link && !(linked && timestamp(linked) > timestamp(game))) linked = game;
  return { own: bySlot.get(GAME), linked };
}
