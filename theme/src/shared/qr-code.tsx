import { useMemo } from "preact/hooks";
import { encode } from "uqr";
import "./qr-code.css";

/** The code is drawn on the device, so a private link never leaves it, and it works offline. */
export function QrCode({ text, alt }: { text: string; alt: string }) {
  const src = useMemo(() => pictureOf(text), [text]);
  return <img class="qr" width={208} height={208} src={src} alt={alt} />;
}

function pictureOf(text: string) {
  const { data, size } = encode(text, { ecc: "M", border: 4 });
  const path = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : ""))).join("");
  const svg =
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${size} ${size}" shape-rendering="crispEdges">` +
    `<rect width="${size}" height="${size}" fill="#fff"/><path d="${path}"/></svg>`;
  return `data:image/svg+xml,${encodeURIComponent(svg)}`;
}
