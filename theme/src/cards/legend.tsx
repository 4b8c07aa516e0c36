import type { ComponentChildren } from "preact";

/** The foot of a card: what each colour of mark means, and `children` in the corner. */
export const Legend = ({ children }: { children: ComponentChildren }) => (
  <p class="carton-foot">
    <span aria-hidden="true">
      <i class="swatch" data-swatch="1" /> Sufrida
    </span>
    <span aria-hidden="true">
      <i class="swatch" data-swatch="2" /> Causada
    </span>
    <span class="carton-price" id="serial">
      {children}
    </span>
  </p>
);
