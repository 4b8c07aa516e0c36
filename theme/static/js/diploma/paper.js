// A sheet of official paper, for the documents that the browser draws by itself.

import { site } from "../core/site.js";
import { el, pageData } from "../ui/dom.js";

/** The words of content/diploma.toml. */
export const wording = () => pageData("wording");

/**
 * @param {string} line
 * @param {Record<string, string>} values
 */
export const filled = (line, values) => line.replace(/\{(\w+)\}/g, (_, name) => values[name]);

/** @type {Record<"slab" | "bold" | "plain" | "formal", (size: number) => string>} */
export const FONTS = {
  slab: (size) => `${size}px "Alfa Slab One", serif`,
  bold: (size) => `700 ${size}px "Archivo Narrow", sans-serif`,
  plain: (size) => `500 ${size}px "Archivo Narrow", sans-serif`,
  formal: (size) => `italic ${size}px Georgia, "Times New Roman", serif`,
};

const MARGIN = 90;

/**
 * A framed sheet under the site's name. Its pen measures across from the middle.
 * @param {number} width
 * @param {number} height
 */
export async function newSheet(width, height) {
  await Promise.allSettled(Object.values(FONTS).map((font) => document.fonts.load(font(20))));
  const canvas = el("canvas", { width: `${width}`, height: `${height}` });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const theme = getComputedStyle(document.documentElement);
  const [paper, ink, red, orange, faded] = ["sheet", "ink", "red", "orange", "faded"].map((name) =>
    theme.getPropertyValue(`--${name}`),
  );

  /** @type {(text: string, font: string, y: number, colour?: string) => void} */
  function write(text, font, y, colour = ink) {
    Object.assign(pen, { font, fillStyle: colour, textAlign: "center" });
    pen.fillText(text, 0, y, width - 2 * MARGIN);
  }

  /** @type {(text: string, size: number, y: number) => void} */
  function stamp(text, size, y) {
    pen.save();
    pen.translate(0, y);
    pen.rotate(-0.05);
    write(text.toUpperCase(), FONTS.slab(size), size * 0.36, red);
    const across = Math.min(pen.measureText(text.toUpperCase()).width, width - 2 * MARGIN) + size;
    Object.assign(pen, { strokeStyle: red, lineWidth: size / 9 });
    pen.strokeRect(-across / 2, -size * 0.8, across, size * 1.6);
    pen.restore();
  }

  Object.assign(pen, { fillStyle: paper, strokeStyle: ink });
  pen.fillRect(0, 0, width, height);
  for (const [inset, lineWidth, dash] of [
    [26, 5, 0],
    [40, 10, 3],
    [54, 2, 0],
  ]) {
    pen.lineWidth = lineWidth;
    pen.setLineDash(dash ? [dash, dash] : []);
    pen.strokeRect(inset, inset, width - 2 * inset, height - 2 * inset);
  }
  pen.translate(width / 2, 0);
  write(site.name.toUpperCase(), FONTS.bold(30), 115);

  function toPng() {
    // Not toBlob, which waits a second or more for the page to be idle.
    const bytes = atob(canvas.toDataURL("image/png").split(",")[1]);
    return new Blob([Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))]);
  }

  return { write, stamp, toPng, inks: { ink, red, orange, faded } };
}
