const SCRAPS = 18;

/** It lies over a card with a bingo, and animations.css throws it. */
export const Confetti = () => (
  <div class="confetti" id="confetti" aria-hidden="true">
    {Array.from({ length: SCRAPS }, (_, index) => (
      <i
        key={index}
        class="swatch"
        data-swatch={1 + (index % 2)}
        style={{
          "--turn": `${index / SCRAPS}turn`,
          "--reach": `calc(${38 + ((index * 7) % 5) * 7} * var(--cqi))`,
        }}
      />
    ))}
  </div>
);
