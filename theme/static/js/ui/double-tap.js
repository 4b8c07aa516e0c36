// The second half of a double tap lands on whatever the first half put under the finger, or repeats it.

const WITHIN_MS = 400;
const DRIFT_PX = { mouse: 5, finger: 24 };
const ACTS = "button:not([data-repeatable]), a[href], summary";

/**
 * Swallows a click that comes right after one on a button or a link, and in the same place. A button that gives
 * a double tap a meaning of its own says `data-repeatable`. Call it once for a page.
 */
export function guardDoubleTaps() {
  /** @type {MouseEvent | null} */
  let first = null;
  for (const between of ["input", "keydown"]) {
    addEventListener(between, () => {
      first = null;
    });
  }
  addEventListener(
    "click",
    (event) => {
      if (event.detail === 0) return; // From a keyboard or a script.
      const drift = event.pointerType === "mouse" ? DRIFT_PX.mouse : DRIFT_PX.finger;
      const isSecondHalf =
        first &&
        event.timeStamp - first.timeStamp < WITHIN_MS &&
        Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < drift;
      if (isSecondHalf) {
        event.preventDefault();
        event.stopImmediatePropagation();
      } else first = event.target instanceof Element && event.target.closest(ACTS) ? event : null;
    },
    { capture: true },
  );
}
