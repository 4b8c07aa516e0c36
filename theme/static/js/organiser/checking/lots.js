// Settling a tie by lot. The result is recorded first and revealed slowly, so nobody can draw again unseen.

import { button, el, setText } from "../../ui/dom.js";

export const SPIN = 4500;

/**
 * @template T
 * @param {T[]} among
 */
export const drawLot = (among) => among[crypto.getRandomValues(new Uint32Array(1))[0] % among.length];

/**
 * A ball that runs through the serials, slower and slower, and stops on the winner's.
 * @param {number[]} among
 * @param {number} winner
 * @param {() => void} [whenStopped]
 */
export function roulette(among, winner, whenStopped) {
  const ball = el("b", { class: "ball roulette", "aria-hidden": "true" });
  const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const stopsAt = performance.now() + SPIN;
  /** @param {number} turn */
  const spin = (turn) => {
    const left = stopsAt - performance.now();
    const face = left <= 0 ? String(winner) : isCalm ? "?" : String(among[turn % among.length]);
    setText(ball, face);
    ball.dataset.digits = String(face.length);
    if (left > 0) return setTimeout(spin, Math.min(left, 90 + 520 * (1 - left / SPIN) ** 3), turn + 1);
    ball.classList.add("stopped");
    whenStopped?.();
  };
  spin(0);
  return ball;
}

/**
 * For a device that isn't the projector.
 * @param {number[]} among
 * @param {number} winner
 */
export function showLots(among, winner) {
  const result = el("p", { role: "status" }, `Entran ${among.length} cartones…`);
  const dialog = el("dialog", { class: "lots centred", "aria-label": "Sorteo" });
  const ball = roulette(among, winner, () => setText(result, `Gana el cartón ${winner}.`));
  dialog.append(
    el("h2", {}, "Sorteo"),
    ball,
    result,
    button("Cerrar", () => dialog.close()),
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.appendChild(dialog).showModal();
}
