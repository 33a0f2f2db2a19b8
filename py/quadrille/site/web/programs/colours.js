// What a colour code looks like. Anser reads the codes; this keeps them legible on either theme.

import Anser from "anser";

/** @typedef {{ className: string, style?: Record<string, string> }} TextStyle */

/** @type {TextStyle} */
export const PLAIN = { className: "" };
// The luminances at which text stands out 4.5 to 1 from the log. See program.css.
const [MOST_ON_LIGHT, LEAST_ON_DARK] = [0.16, 0.24];

/** @param {number[]} colour */
function luminance(colour) {
  const [red, green, blue] = colour.map((part) => (part / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/** @type {(colour: number[], towards: number, isLegible: (luminance: number) => boolean) => string} */
function shifted(colour, towards, isLegible) {
  while (!isLegible(luminance(colour))) colour = colour.map((part) => part + (towards - part) / 20);
  return `rgb(${colour.map(Math.round)})`;
}

/** Gives the function from the next code to the style that then holds. */
export function createColourParser() {
  const anser = new Anser();
  /** @type {(code: string) => TextStyle} */
  return (code) => {
    const { fg, bg, decorations } = anser.ansiToJson(code)[1];
    const [foreground, background] = [fg, bg].map((colour) => colour?.split(",").map(Number));
    const className = decorations.join(" ");
    if (background) {
      const fallback = luminance(background) > 0.18 ? "0,0,0" : "255,255,255";
      return {
        className,
        style: { color: `rgb(${foreground ?? fallback})`, background: `rgb(${background})` },
      };
    }
    if (!foreground) return className ? { className } : PLAIN;
    const style = {
      "--on-light": shifted(foreground, 0, (light) => light <= MOST_ON_LIGHT),
      "--on-dark": shifted(foreground, 255, (light) => light >= LEAST_ON_DARK),
    };
    return { className: `${className} coloured`, style };
  };
}
