// Opening or closing the editor puts other buttons under the finger, such as Reset.

const SECOND_TAP_MS = 700;
const SAME_SPOT_PX = 24;

/** @param {MouseEvent} first */
export function ignoreSecondTap(first) {
  /** @param {MouseEvent} second */
  function ignore(second) {
    const distance = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY);
    if (!second.detail || distance > SAME_SPOT_PX) return;
    second.preventDefault();
    second.stopPropagation();
  }
  addEventListener("click", ignore, true);
  setTimeout(() => removeEventListener("click", ignore, true), SECOND_TAP_MS);
}
