// The board of the day, as the hub sees it. quadrille/saves/daily.py writes the results.

import { parseName } from "./keys.js";

const SLOT = "shell-daily";
const DAY_MS = 86_400_000;

/** The player's own date, as days since 1970-01-01. */
export function today() {
  const now = new Date();
  return Date.UTC(now.getFullYear(), now.getMonth(), now.getDate()) / DAY_MS;
}

/**
 * It asks each second, as a timer set for midnight would miss sleep, travel and a corrected clock.
 * @param {() => void} action
 * @param {AbortSignal} signal
 */
export function onNewDay(action, signal) {
  let day = today();
  const timer = setInterval(() => {
    if (day === today()) return;
    day = today();
    action();
  }, 1000);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** @type {(day: number) => number} Such as 20261229. */
export const seedOf = (day) => Number(new Date(day * DAY_MS).toISOString().slice(0, 10).replaceAll("-", ""));

/** @type {(text: string) => { day: number, timestamp: number, result: string }[]} */
function winsIn(text) {
  try {
    /** @type {{ days: number[], timestamps: number[], results: string[] }} */
    const { days, timestamps, results } = JSON.parse(text).state;
    const older = days.length - results.length;
    return days.map((day, at) => ({
      day,
      timestamp: timestamps[at - older] ?? 0,
      result: String(results[at - older] ?? ""),
    }));
  } catch {
    return [];
  }
}

/**
 * The first win of `day`, if any, and how many days in a row have been won. Results from a backup
 * count at once, though the game has yet to merge them.
 * @param {Record<string, string>} texts One game's saves.
 * @param {number} day
 */
export function dailyResults(texts, day) {
  const wins = Object.entries(texts).flatMap(([text, save]) => {
    const { slot, status } = parseName(text);
    return slot === SLOT && status !== "unreadable" ? winsIn(save) : [];
  });
  const [first] = wins.filter((win) => win.day === day).sort((a, b) => a.timestamp - b.timestamp);
  const days = new Set(wins.map((win) => win.day));
  const last = first ? day : day - 1;
  let streak = 0;
  while (days.has(last - streak)) streak++;
  return { result: first?.result, streak };
}
