// Clicks and drags on the drawing, in the window's own pixels.

import { byId } from "../page.js";
import { post } from "./events.js";

const FINGER_PX = 18; // a turtle is smaller than a fingertip

const drawing = /** @type {SVGSVGElement} */ (/** @type {unknown} */ (byId("drawing")));
const state = {
  /** @type {Map<number, SVGElement>} */
  elements: new Map(),
  /** @type {number[]} The items that take a press. */
  bound: [],
  isDragged: false,
  /** @type {{ pointer: number, button: string, item?: number } | undefined} */
  press: undefined,
};

/** @type {(elements: Map<number, SVGElement>, bound: number[], isDragged: boolean) => void} */
export function bindPointer(elements, bound, isDragged) {
  Object.assign(state, { elements, bound, isDragged });
  drawing.classList.toggle("dragged", isDragged);
}

/** @param {PointerEvent} event */
function itemAt({ target, pointerType, clientX, clientY }) {
  /** @param {number} item */
  function distance(item) {
    const box = state.elements.get(item)?.getBoundingClientRect();
    if (!box?.width) return Number.POSITIVE_INFINITY;
    const across = Math.max(box.left - clientX, 0, clientX - box.right);
    return Math.hypot(across, Math.max(box.top - clientY, 0, clientY - box.bottom));
  }
  const hit = state.bound.find((item) => state.elements.get(item) === target);
  if (hit || pointerType !== "touch") return hit;
  return state.bound
    .filter((item) => distance(item) <= FINGER_PX)
    .sort((a, b) => distance(a) - distance(b))[0];
}

/** @type {(type: string, event: PointerEvent) => void} */
function tell(type, { clientX, clientY }) {
  const point = new DOMPoint(clientX, clientY).matrixTransform(drawing.getScreenCTM()?.inverse());
  const view = drawing.viewBox.baseVal;
  const [x, y] = [Math.round(point.x - view.x), Math.round(point.y - view.y)];
  post({ type, detail: state.press?.button ?? "", item: state.press?.item, x, y });
}

drawing.addEventListener("pointerdown", (event) => {
  if (!event.isPrimary) return;
  state.press = { pointer: event.pointerId, button: String(event.button + 1), item: itemAt(event) };
  drawing.setPointerCapture(event.pointerId);
  tell("ButtonPress", event);
});
drawing.addEventListener(
  "pointermove",
  (event) => state.isDragged && event.isPrimary && tell("Motion", event),
);
for (const kind of /** @type {const} */ (["pointerup", "pointercancel"]))
  drawing.addEventListener(kind, (event) => {
    if (state.press?.pointer !== event.pointerId) return;
    tell("ButtonRelease", event);
    state.press = undefined;
  });
drawing.addEventListener("contextmenu", (event) => event.preventDefault());
