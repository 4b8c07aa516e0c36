// Sizing type by measuring it, for text that must fill a place without spilling out of it.

import { useLayoutEffect, useRef } from "preact/hooks";

const SMALLEST_SCALE = 0.3;

/** A ref whose element is passed to `fit` after each render, when the window is resized, and when the fonts arrive. */
export function useFit<T extends HTMLElement>(fit: (place: T) => void) {
  const ref = useRef<T>(null);
  useLayoutEffect(() => {
    const refit = () => ref.current && fit(ref.current);
    refit();
    // Safari has no event for the fonts' arrival.
    if (document.fonts.status === "loading") document.fonts.ready.then(refit);
    addEventListener("resize", refit);
    return () => removeEventListener("resize", refit);
  });
  return ref;
}

/** Sets `--fit` to the largest scale at which the place's children stay inside it. */
export function shrinkToFit(place: HTMLElement) {
  const parts = [...place.querySelectorAll<HTMLElement>(":scope > *")];
  for (let scale = 1; scale >= SMALLEST_SCALE; scale -= 0.05) {
    place.style.setProperty("--fit", String(scale));
    if (
      parts.every((part) => part.offsetHeight <= place.clientHeight && part.offsetWidth <= place.clientWidth)
    )
      return;
  }
}
