// Calling by keyboard, or with a presenter's clicker.

import { byId } from "../../ui/dom.js";
import { scene } from "../state/open-game.js";
import { drawOne, undoLast } from "./calls.js";
import { countdown, pause, switchTimer } from "./timer.js";

/** @type {Record<string, () => unknown>} Clickers send one pair or another of these, and a full stop. */
const KEYS = {
  // Whoever hears a shout hits the biggest key, and another ball is the last thing they want.
  " ": () => (countdown() ? pause() : drawOne()),
  ArrowRight: drawOne,
  PageDown: drawOne,
  ArrowLeft: undoLast,
  PageUp: undoLast,
  p: switchTimer,
  P: switchTimer,
  ".": switchTimer,
};
/** @type {Record<string, () => unknown>} Anywhere else these scroll. */
const PROJECTOR_KEYS = { ...KEYS, ArrowDown: drawOne, ArrowUp: undoLast };

export function startKeys() {
  // A control that was clicked keeps the focus, and Space would press it again instead of drawing.
  addEventListener("click", ({ target, detail }) => {
    const pressed = detail > 0 && target instanceof Element && target.closest("button, [type=checkbox]");
    if (pressed instanceof HTMLElement && pressed.closest(".night, #projector")) pressed.blur();
  });
  byId("pace").addEventListener("change", () => byId("pace").matches(":hover") && byId("pace").blur());
  addEventListener("keydown", onKey);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target, repeat, altKey, ctrlKey, metaKey, shiftKey } = event;
  const tab = scene()?.tab;
  const action = tab === "proyector" ? PROJECTOR_KEYS[key] : tab === "cantar" && KEYS[key];
  if (!action || altKey || ctrlKey || metaKey || shiftKey || document.querySelector("dialog[open]")) return;
  if (belongsTo(target, key)) return;
  event.preventDefault();
  if (!repeat) action();
}

/**
 * Space types or presses, and arrows move through a text or a choice. A clicker's page keys always get through.
 * @param {EventTarget | null} target
 * @param {string} key
 */
function belongsTo(target, key) {
  if (key.startsWith("Page") || !(target instanceof HTMLElement)) return false;
  if (target instanceof HTMLInputElement && target.type === "text")
    return key.length === 1 || target.value !== "";
  return key === " "
    ? target.matches("button, input, select")
    : key.length > 1 && target.matches("select, [type=radio]");
}
