// Calling by keyboard, or with a presenter's clicker.

import { desk } from "../state/desk";
import { drawOne, undoLast } from "./calls";
import { countdown, pause, switchTimer } from "./timer";

type Keys = Partial<Record<string, () => unknown>>;

/** Clickers send arrows or page keys, and a full stop. */
const KEYS: Keys = {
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
/** On the desk, the up and down arrows scroll. */
const PROJECTOR_KEYS: Keys = { ...KEYS, ArrowDown: drawOne, ArrowUp: undoLast };

export function listenForKeys() {
  // A control that was clicked keeps the focus, and Space would press it again instead of drawing.
  addEventListener("click", ({ target, detail }) => {
    const pressed = detail > 0 && target instanceof Element && target.closest("button, [type=checkbox]");
    if (pressed instanceof HTMLElement && pressed.closest(".night, #projector")) pressed.blur();
  });
  addEventListener("keydown", onKey);
}

function onKey(event: KeyboardEvent) {
  const { key, target, repeat, altKey, ctrlKey, metaKey, shiftKey } = event;
  const tab = desk.value?.tab;
  const action = tab === "proyector" ? PROJECTOR_KEYS[key] : tab === "cantar" && KEYS[key];
  if (!action || altKey || ctrlKey || metaKey || shiftKey || document.querySelector("dialog[open]")) return;
  if (isForTheControl(target, key)) return;
  event.preventDefault();
  if (!repeat) action();
}

/** Space types or presses, and arrows move through a text or a choice. A clicker's page keys always call. */
function isForTheControl(target: EventTarget | null, key: string): boolean {
  if (key.startsWith("Page") || !(target instanceof HTMLElement)) return false;
  if (target instanceof HTMLInputElement && target.type === "text")
    return key.length === 1 || target.value !== "";
  return key === " "
    ? target.matches("button, input, select")
    : key.length > 1 && target.matches("select, [type=radio]");
}
