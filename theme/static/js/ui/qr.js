// QR codes drawn on the device: private links never leave it, and it works offline.

import { encode } from "../../vendor/uqr.js";

/**
 * @param {string} text
 * @param {string} alt
 */
export function qrImage(text, alt) {
  const { data, size } = encode(text, { ecc: "M", border: 4 });
  const path = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  const svg =
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${size} ${size}" shape-rendering="crispEdges">` +
    `<rect width="${size}" height="${size}" fill="#fff"/><path d="${path}"/></svg>`;
  const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  return Object.assign(new Image(208, 208), { className: "qr", alt, src });
}
