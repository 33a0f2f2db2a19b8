// The page around a turtle program: a console's, with what quadrille/programs/tk/ calls besides.

import { api, showChoices } from "./console.js";
import { addImage, clearDrawing, draw, measure } from "./drawing.js";
import { clearEvents, takeEvent, waitForEvent } from "./events.js";
import { releaseKeys } from "./keys.js";
import { pointerPlace } from "./pointer.js";
import { resetAlarm } from "./runtime-patches.js";
import { runOrEnqueue } from "./waiting.js";

const clearConsole = api.clear;

Object.assign(api, {
  takeEvent,
  waitForEvent,
  addImage,
  measure,
  pointerPlace,
  offerPlayAgain: () => runOrEnqueue(() => showChoices("play-again")),
  /** @type {(batch: string, points: Float64Array) => void} */
  draw(batch, points) {
    runOrEnqueue(() => draw(JSON.parse(batch), points));
    if (api.canBlock) resetAlarm(); // a game about to wait anyway is painted as it does
  },
  clear() {
    clearConsole();
    clearDrawing();
    releaseKeys();
    clearEvents();
  },
});
