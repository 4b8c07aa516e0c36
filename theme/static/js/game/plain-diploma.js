// The diploma for a bingo that the server can't vouch for: plainer, and stamped as unverified.

import { longDate } from "../rules/calendar.js";
import { el } from "../ui/dom.js";
import { titleOf } from "./shelf.js";

/** @import { Card } from "./shelf.js" */

const [WIDTH, HEIGHT] = [1200, 900];
const SLAB = '"Alfa Slab One", serif';
const SANS = '"Archivo Narrow", sans-serif';

/**
 * @param {Card} card
 * @param {string} nick
 * @returns {string} A PNG, as a data URL.
 */
export function drawPlainDiploma(card, nick) {
  const canvas = el("canvas", { width: `${WIDTH}`, height: `${HEIGHT}` });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const theme = getComputedStyle(document.documentElement);
  const [paper, ink, red] = ["--sheet", "--ink", "--red"].map((name) => theme.getPropertyValue(name));

  /** @type {(text: string, font: string, y: number, colour?: string) => void} */
  const write = (text, font, y, colour = ink) => {
    Object.assign(pen, { font, fillStyle: colour, textAlign: "center" });
    pen.fillText(text, 0, y, WIDTH - 200);
  };

  Object.assign(pen, { fillStyle: paper, strokeStyle: ink, lineWidth: 4 });
  pen.fillRect(0, 0, WIDTH, HEIGHT);
  pen.strokeRect(40, 40, WIDTH - 80, HEIGHT - 80);
  pen.translate(WIDTH / 2, 0);
  write("EL BINGO DEL CARGADOR", `700 30px ${SANS}`, 115);
  write("¡Bingo!", `120px ${SLAB}`, 240);
  write(nick || "Una persona que prefiere el anonimato", `700 64px ${SANS}`, 380);
  write("asegura haber completado su cartón y se atribuye el título de", `500 34px ${SANS}`, 445);
  write(titleOf(card), `64px ${SLAB}`, 535);
  write(longDate(card.sungAt ?? card.createdAt), `500 32px ${SANS}`, 600);
  write("No consta en el registro: habrá que fiarse.", `500 28px ${SANS}`, 825);

  pen.translate(0, 705);
  pen.rotate(-0.06);
  Object.assign(pen, { strokeStyle: red, lineWidth: 7 });
  pen.strokeRect(-290, -48, 580, 96);
  write("SIN VERIFICAR", `58px ${SLAB}`, 21, red);
  return canvas.toDataURL("image/png");
}
