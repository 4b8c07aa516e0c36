// The server's clock decides, so the device's is corrected by how far off it was at the last reply.

import * as storage from "./storage";

// Less than this is the reply's own delay.
const TOLERANCE = 60_000;

export const now = () => Date.now() + (Number(storage.read("clockSkew")) || 0);

/** `date` is a reply's Date header. */
export function setBy(date: string | null) {
  const server = Date.parse(date ?? "");
  if (Math.abs(server - now()) > TOLERANCE) storage.write("clockSkew", String(server - Date.now()));
}
