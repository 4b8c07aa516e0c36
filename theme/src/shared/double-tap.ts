// The second half of a double tap lands on whatever the first half put under the finger, or repeats it.

const WITHIN_MS = 400;
const DRIFT_PX = { mouse: 5, finger: 24 };
const ACTS = "button:not([data-repeatable]), a[href], summary";

let first: MouseEvent | null = null;

/**
 * Swallows a click that comes right after one on a button or a link, and in the same place. A button that gives
 * a double tap a meaning of its own says `data-repeatable`. Calling this again adds nothing.
 */
export function guardDoubleTaps() {
  addEventListener("input", forget);
  addEventListener("keydown", forget);
  addEventListener("click", swallowSecondHalf, { capture: true });
}

function forget() {
  first = null;
}

function swallowSecondHalf(event: PointerEvent) {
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
}
