// Which barometer the page shows. The address says so, and so links, Back and a reload all work.

import { signal } from "@preact/signals";
import { explain, isRefusal, request, type Schemas } from "../shared/api";

export type Barometer = Schemas["BarometerView"];

/** The month in the address, or "" for the latest barometer. */
export const month = signal("");
/** It stays as it is until another month has been answered. */
export const shown = signal<{ month: string; barometer: Barometer } | null>(null);
export const failure = signal<{ message: string; canRetry: boolean } | null>(null);

const inAddress = () => new URLSearchParams(location.search).get("mes") ?? "";
const query = (name: string, value: string) => value && `?${name}=${encodeURIComponent(value)}`;

export const pagePath = (of: string) => `/situaciones${query("mes", of)}`;
export const picturePath = (of: string) => `/v/barometro/preview.png${query("month", of)}`;

export function followAddress() {
  addEventListener("popstate", () => inAddress() !== month.value && load());
  addEventListener("online", () => failure.value && load());
  load();
}

export function goTo(other: string) {
  history.pushState(null, "", pagePath(other));
  load();
}

export async function load() {
  const wanted = inAddress();
  month.value = wanted;
  failure.value = null;
  try {
    const barometer = await request<Barometer>("GET", `/api/barometer${query("month", wanted)}`);
    if (month.value === wanted) shown.value = { month: wanted, barometer };
  } catch (error) {
    if (month.value !== wanted) return;
    failure.value = isRefusal(error, "invalid", "not_found")
      ? { message: "No consta ningún barómetro de ese mes.", canRetry: false }
      : { message: explain(error), canRetry: true };
    shown.value = null;
  }
}
