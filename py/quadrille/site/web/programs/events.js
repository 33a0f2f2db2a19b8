// Keys and pointers wait here until the program looks, so that its handlers can wait in their turn.

import { after, wait, wakeFor } from "./waiting.js";

/** @typedef {{ type: string, detail: string, char?: string, x?: number, y?: number, item?: number }} TkEvent */

const MOST_WAITING = 64;

/** @type {TkEvent[]} */
const waiting = [];

/** @param {TkEvent} event */
export function post(event) {
  const last = waiting[waiting.length - 1];
  if (event.type === "Motion" && last?.type === "Motion") waiting.pop();
  if (waiting.push(event) > MOST_WAITING) waiting.shift();
  wakeFor("event");
}

/** @param {number} [ms] The longest that it may take. */
export const waitForEvent = (ms) =>
  wait("event", waiting.length ? after(0) : ms === undefined ? undefined : after(ms));

/** In JSON, or "" if there is none. */
export const takeEvent = () => (waiting.length ? JSON.stringify(waiting.shift()) : "");

export const clearEvents = () => void waiting.splice(0);
