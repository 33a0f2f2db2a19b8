// Doubles every font, as a browser's text-only zoom does, or with `false` undoes that.
(isLarger) => {
  // A tile's number is sized by its board, and is large already.
  const all = [...document.querySelectorAll("body, body :not(#board *)")];
  for (const { style } of all) style.removeProperty("font-size");
  const sizes = isLarger ? all.map((element) => parseFloat(getComputedStyle(element).fontSize)) : [];
  for (const [at, size] of sizes.entries()) all[at].style.fontSize = `${2 * size}px`;
}
