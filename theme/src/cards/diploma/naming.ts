// The name on a diploma. Typing makes a draft, which stays on the device until the player publishes it.

import { LIMITS } from "../../shared/limits";
import { clean, isBlank, length } from "../../shared/text";
import type { Card } from "../state/card";
import { draftNick, setNick } from "../state/personal-data";
import { nickOf } from "./heading";

/** What the name's field shows. */
export const typedName = (card: Card) => card.draftNick ?? nickOf(card);

const cleaned = (typed: string) => (isBlank(typed) ? "" : clean(typed));

export const isUnsaved = (card: Card) => cleaned(typedName(card)) !== nickOf(card);

/** Why the typed name can't be published, or nothing if it can. */
export function nameError(card: Card) {
  const name = cleaned(typedName(card));
  if (card.draftNick !== null && name === card.refusedNick?.nick) return card.refusedNick.message;
  const typed = length(name);
  return typed > LIMITS.nameLength ? `Caben ${LIMITS.nameLength} caracteres y has escrito ${typed}.` : "";
}

export function publishName(card: Card) {
  if (card.draftNick !== null) setNick(card.id, cleaned(card.draftNick));
}

/**
 * Makes the field and the diploma agree, before the diploma is downloaded or shared. The typed name is published,
 * unless another device has changed or erased the name since: only «Guardar» undoes that.
 */
export function settleName(card: Card) {
  if (isUnsaved(card) && !card.nickOverruled) publishName(card);
  else draftNick(card.id, null);
}
