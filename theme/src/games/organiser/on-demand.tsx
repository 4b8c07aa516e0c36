// Draws the components of later.ts once it has come. The service worker keeps it with the rest of the page.

import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { withLaterStyles } from "../../shared/mount";
import type * as Later from "./later";

const later = signal<typeof Later | "failed" | null>(null);
let isAskedFor = false;

export function loadLater() {
  if (isAskedFor) return;
  isAskedFor = true;
  withLaterStyles(import("./later")).then(
    (loaded) => {
      later.value = loaded;
      loaded.keepPrintOptionsSaved();
    },
    () => {
      later.value = "failed";
    },
  );
}

export function OnDemand({ draw }: { draw: (loaded: typeof Later) => VNode }) {
  useLayoutEffect(loadLater, []);
  if (later.value !== "failed") return later.value && draw(later.value);
  return (
    <p class="notice" role="alert">
      Esta parte no ha llegado a cargarse. Cantar y comprobar funcionan; para lo demás, recarga la página
      cuando haya conexión.
    </p>
  );
}
