// Tk's canvas items as SVG, which is sharp at any size and needs no painting again.

import { byId } from "../page.js";
import { bindKeys } from "./keys.js";
import { bindPointer } from "./pointer.js";

/** @typedef {[text: string, anchor: string, font: string, decoration: string]} Text */
/** @typedef {[number: number, kind: keyof typeof TAGS, coordinates: number, fill: string, outline: string, width: number, details: any]} Item */
/** @typedef {[view: number[], background: string, controls: [string[], number[], boolean]]} Window */

const TAGS = { line: "polyline", polygon: "polygon", text: "text", image: "use" };

const [program, drawing, layer, images] = ["program", "drawing", "items", "images"].map(byId);
const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
/** @type {Map<number, SVGElement>} */
const elements = new Map();

/** @param {string} tag */
const make = (tag) => document.createElementNS("http://www.w3.org/2000/svg", tag);

/** @type {(element: Element, values: Record<string, unknown>) => Element} */
function set(element, values) {
  for (const name in values) element.setAttribute(name, String(values[name]));
  return element;
}

export function clearDrawing() {
  elements.clear();
  layer.replaceChildren();
  images.replaceChildren();
  bindKeys([]);
}

/** @type {(number: number, href: string, width: number, height: number) => void} */
export function addImage(number, href, width, height) {
  images.append(set(make("image"), { id: `image-${number}`, href, width, height }));
}

/** @param {Text} text Where it lies, from the point that it is anchored to. Turtle's all stand on it. */
function layOut([text, anchor, font]) {
  ruler.font = font;
  const lines = text.split("\n");
  const sizes = lines.map((line) => ruler.measureText(line));
  const width = Math.max(...sizes.map((size) => size.width));
  const em = Number(font.match(/(\d+)px/)?.[1]);
  const { fontBoundingBoxAscent: ascent = 0.9 * em, fontBoundingBoxDescent: descent = 0.22 * em } = sizes[0];
  const left = anchor.endsWith("w") ? 0 : anchor.endsWith("e") ? -width : -width / 2;
  return { lines, width, left, ascent, height: ascent + descent, top: -lines.length * (ascent + descent) };
}

/** @param {string} text A Text, in JSON. */
export function measure(text) {
  const { left, top, width } = layOut(JSON.parse(text));
  return [left, top, left + width, 0];
}

/** @type {(element: SVGElement, item: Item, points: Float64Array) => void} */
function shape(element, [, kind, , fill, outline, width, details], points) {
  const [x, y] = points;
  if (kind === "text") {
    const { lines, left, top, ascent, height } = layOut(details);
    Object.assign(element.style, { font: details[2], textDecoration: details[3], fill });
    /** @type {(line: string, row: number) => Element} */
    const span = (textContent, row) =>
      set(Object.assign(make("tspan"), { textContent }), { x: x + left, y: y + top + ascent + row * height });
    element.replaceChildren(...lines.map(span));
  } else if (kind === "image") {
    const [number, across, down] = details ?? [0, 0, 0];
    const href = `#image-${number}`;
    if (element.getAttribute("href") !== href) set(element, { href });
    set(element, { transform: `translate(${x - across / 2} ${y - down / 2})` });
  } else {
    // A hair of its own colour closes the seam between two fills that meet.
    const [stroke, thickness] =
      kind === "line" ? [fill, width] : outline === "none" ? [fill, 0.5] : [outline, width];
    const rounded = points.map((value) => Math.round(value * 100) / 100).join(" ");
    set(element, {
      points: rounded,
      fill: kind === "line" ? "none" : fill,
      stroke,
      "stroke-width": thickness || 1,
    });
  }
}

/** @type {(batch: { window: Window | null, gone: number[], items: Item[], moved: number[] }, points: Float64Array) => void} */
export function draw({ window, gone, items, moved }, points) {
  if (window) {
    const [view, background, [keys, pressed, isDragged]] = window;
    set(drawing, { viewBox: view.join(" ") });
    drawing.style.background = background;
    program.style.setProperty("--shape", String(view[2] / view[3]));
    program.classList.add("has-window");
    bindKeys(keys);
    bindPointer(elements, pressed, isDragged);
  }
  for (const number of gone) {
    elements.get(number)?.remove();
    elements.delete(number);
  }
  let at = 0;
  for (const item of items) {
    const [number, kind, length] = item;
    const element = elements.get(number) ?? make(TAGS[kind]);
    elements.set(number, element);
    shape(element, item, points.subarray(at, at + length));
    at += length;
  }
  for (const number of moved) {
    const element = /** @type {SVGElement} */ (elements.get(Math.abs(number)));
    if (number < 0) layer.prepend(element);
    else if (layer.lastChild !== element) layer.append(element);
  }
}
