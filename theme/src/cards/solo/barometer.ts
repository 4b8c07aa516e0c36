// What the barometer says of other people's cards. It is read once, and whatever goes wrong, there are no figures.

import { signal } from "@preact/signals";
import { readCached, type Schemas } from "../../shared/api";

type Barometer = Schemas["BarometerView"];

/** Null until it comes, and while there are too few cards for it to mean anything. */
export const barometer = signal<Barometer | null>(null);

export async function readBarometer() {
  const reply = await readCached<Barometer>("/api/barometer").catch(() => null);
  if (Array.isArray(reply?.situations) && reply.situations.length > 0) barometer.value = reply;
}
