import * as clock from "../../core/clock.js";
import { ago } from "../../rules/wording.js";
import { el, setText } from "../../ui/dom.js";

/**
 * «hace 46 s», which keeps counting for as long as it is on the page, without being read out again.
 * @param {string} time
 */
export function age(time) {
  const element = el("time", { datetime: time, "aria-live": "off" }, ago(time, clock.now()));
  const ticking = setInterval(() => {
    if (element.isConnected) setText(element, ago(time, clock.now()));
    else clearInterval(ticking);
  }, 1000);
  return element;
}
