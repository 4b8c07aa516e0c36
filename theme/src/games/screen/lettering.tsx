// Large type for the scenes, which shrinks to fit whatever people have typed.

import type { ComponentChildren } from "preact";
import { shrinkToFit, useFit } from "../calling/fit";
import type { Win } from "../rules/game";
import { listed } from "../rules/wording";

/** A paragraph, if there is any text. `--longest` lets large type shrink rather than break a surname. */
export function Words({ class: look, text }: { class: string; text: string | null | undefined }) {
  if (!text) return null;
  const longest = Math.max(...text.split(/[ -]/).map((word) => word.length));
  return (
    <p class={look} dir="auto" style={{ "--longest": String(longest) }}>
      {text}
    </p>
  );
}

export function Fitted({ children }: { children: ComponentChildren }) {
  return (
    <div class="fitted" ref={useFit<HTMLDivElement>(shrinkToFit)}>
      <div>{children}</div>
    </div>
  );
}

/** «Ana, cartón 7 y Paco». */
export const holdersOf = (winners: Win[], most?: number): string =>
  listed(
    winners.map(({ player, serial }, index) => player ?? `${index ? "cartón" : "Cartón"} ${serial}`),
    most,
  );
