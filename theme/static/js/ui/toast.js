import { el } from "./dom.js";

// In the page from the start, or screen readers miss the first message.
const toasts = document.body.appendChild(el("div", { class: "toasts", role: "status" }));
const voice = document.body.appendChild(el("div", { class: "unseen", "aria-live": "polite" }));

/**
 * Shows a message for long enough to read it.
 * @param {string} text
 * @param {{loud?: boolean}} [options]
 */
export function toast(text, { loud = false } = {}) {
  const message = el("p", { class: loud ? "toast loud" : "toast" }, text);
  toasts.replaceChildren(message);
  setTimeout(() => message.remove(), 2500 + 60 * text.length);
}

/**
 * Tells a screen reader what others can see.
 * @param {string} text
 */
export function announce(text) {
  voice.replaceChildren(el("p", {}, text));
}
