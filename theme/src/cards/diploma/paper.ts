// A sheet of official paper, for the documents that the browser draws by itself.

import { site } from "../../shared/site";

export const FONTS = {
  slab: (size: number) => `${size}px "Alfa Slab One", serif`,
  bold: (size: number) => `700 ${size}px "Archivo Narrow", sans-serif`,
  plain: (size: number) => `500 ${size}px "Archivo Narrow", sans-serif`,
  formal: (size: number) => `italic ${size}px Georgia, "Times New Roman", serif`,
};

const MARGIN = 90;
const FRAMES = [
  { inset: 26, lineWidth: 5, dashes: [] },
  { inset: 40, lineWidth: 10, dashes: [3, 3] },
  { inset: 54, lineWidth: 2, dashes: [] },
];

/** One of the stylesheet's colours. */
const colour = (name: string) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);

/** A framed sheet with the site's name at the top. All that is written on it is centred. */
export async function newSheet(width: number, height: number) {
  await Promise.allSettled(Object.values(FONTS).map((font) => document.fonts.load(font(20))));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("The browser gave no canvas to draw on");
  const inks = { ink: colour("ink"), red: colour("red"), orange: colour("orange"), faded: colour("faded") };
  const longestLine = width - 2 * MARGIN;

  const write = (text: string, font: string, y: number, ink = inks.ink) => {
    Object.assign(pen, { font, fillStyle: ink, textAlign: "center" });
    pen.fillText(text, 0, y, longestLine);
  };

  const stamp = (text: string, size: number, y: number) => {
    pen.save();
    pen.translate(0, y);
    pen.rotate(-0.05);
    write(text.toUpperCase(), FONTS.slab(size), size * 0.36, inks.red);
    const across = Math.min(pen.measureText(text.toUpperCase()).width, longestLine) + size;
    Object.assign(pen, { strokeStyle: inks.red, lineWidth: size / 9 });
    pen.strokeRect(-across / 2, -size * 0.8, across, size * 1.6);
    pen.restore();
  };

  Object.assign(pen, { fillStyle: colour("sheet"), strokeStyle: inks.ink });
  pen.fillRect(0, 0, width, height);
  for (const { inset, lineWidth, dashes } of FRAMES) {
    pen.lineWidth = lineWidth;
    pen.setLineDash(dashes);
    pen.strokeRect(inset, inset, width - 2 * inset, height - 2 * inset);
  }
  pen.translate(width / 2, 0);
  write(site.name.toUpperCase(), FONTS.bold(30), 115);

  return { write, stamp, inks, toPng: () => pngOf(canvas) };
}

/** The canvas's own `toBlob` would wait a second or more for the page to be idle. */
function pngOf(canvas: HTMLCanvasElement) {
  const bytes = atob(canvas.toDataURL("image/png").split(",")[1]);
  return new Blob([Uint8Array.from(bytes, (byte) => byte.charCodeAt(0))]);
}
