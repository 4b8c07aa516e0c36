// The page starts with what marking needs. The rest, later.tsx, comes in a second file.

import { signal } from "@preact/signals";
import type * as Later from "./later";

export const later = signal<typeof Later | null>(null);

/** The second file could not be fetched. */
export const isHalfLoaded = signal(false);
