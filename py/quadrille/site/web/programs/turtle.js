// The page around a turtle program: a console's, with what quadrille/programs/tk/ calls besides.

import { stage } from "./console.js";
import { addImage, clearDrawing, draw, measure } from "./drawing.js";
import { clearEvents, takeEvent, waitForEvent } from "./events.js";
import { putOffAlarm } from "./runtime-patches.js";
import { inTurn } from "./waiting.js";

const clearConsole = stage.clear;

Object.assign(stage, {
  takeEvent,
  waitForEvent,
  addImage,
  measure,
  /** @type {(batch: string, points: Float64Array) => void} */
  draw(batch, points) {
    inTurn(() => draw(JSON.parse(batch), points));
    if (stage.canBlock) putOffAlarm(); // a game about to wait anyway is painted as it does
  },
  clear() {
    clearConsole();
    clearDrawing();
    clearEvents();
  },
});
