import type { ComponentChildren } from "preact";

interface Props {
  kicker: string;
  name: string;
  children: ComponentChildren;
}

export const GroupSheet = ({ kicker, name, children }: Props) => (
  <section class="sheet">
    <p class="kicker">{kicker}</p>
    <h2>
      <bdi>{name}</bdi>
    </h2>
    {children}
  </section>
);
