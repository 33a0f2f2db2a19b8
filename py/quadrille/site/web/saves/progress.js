// What one game's saves say of its progress, to a page that has no Python to open them.

import { GAME, homeOf, parseName } from "./keys.js";

/**
 * @typedef {object} Note
 * @property {string | null} summary "" if there is nothing to lose, and null if the game left none.
 * @property {boolean} finished
 * @property {number} played
 * @property {string} content The same for two saves of one state, whenever each was written.
 */
/** @typedef {Note & { name: import("./keys.js").Name }} Game */

/**
 * @param {string} text
 * @returns {Note}
 */
export function noteIn(text) {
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
 * In the order in which a slot gives them up: a restored game replaces its own, and that came after
 * any earlier one.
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
  const rank = ({ name }) => PRECEDENCE.indexOf(name.shelf);
  for (const [text, save] of Object.entries(texts)) {
    const name = parseName(text);
    if (name.slot !== GAME || name.shelf === "unreadable" || (name.shelf === "earlier" && !name.link))
      continue;
    const [game, rival] = [{ ...noteIn(save), name }, bySlot.get(homeOf(name))];
    const isAhead = !rival || (rank(game) - rank(rival) || name.number - rival.name.number) > 0;
    if (game.summary !== "" && isAhead) bySlot.set(homeOf(name), game);
  }
  /** @type {(game: Game) => number} */
  const moment = (game) => game.name.number || game.played;
  let linked;
  for (const game of bySlot.values())
    if (game.name.link && !(linked && moment(linked) > moment(game))) linked = game;
  return { own: bySlot.get(GAME), linked };
}
