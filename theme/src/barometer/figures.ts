import type { Schemas } from "../shared/api";

export type Trouble = Schemas["Trouble"];

const marked = ({ suffered, caused }: Trouble) => suffered + caused;

export const percent = (trouble: Trouble) => Math.round((100 * marked(trouble)) / trouble.dealt);

/** What the site shows, by the share of its cards that marked each. The picture has the same rule. */
export const ranking = (troubles: Trouble[]) =>
  troubles.filter((each) => !each.retired).sort((a, b) => marked(b) / b.dealt - marked(a) / a.dealt);

/** Troubles that show the same percentage share a place. */
export const placeOf = (trouble: Trouble, ranked: Trouble[]) =>
  1 + ranked.findIndex((each) => percent(each) === percent(trouble));

export const figure = (count: number) => count.toLocaleString("es-ES");

/** «Enero de 2027», from "2027-01". */
export function monthName(month: string) {
  const name = new Date(month).toLocaleDateString("es-ES", {
    month: "long",
    year: "numeric",
    timeZone: "UTC",
  });
  return name[0].toUpperCase() + name.slice(1);
}

export const dayName = (moment: string) =>
  new Date(moment).toLocaleDateString("es-ES", { day: "numeric", month: "long", timeZone: "Europe/Madrid" });
