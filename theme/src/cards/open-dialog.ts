// Which of the solo page's dialogs is open. Opening one needs only this module: dialogs.tsx, which draws them,
// loads after the card is playable.

import { signal } from "@preact/signals";

export type CardDialog =
  /** With `withFanfare`, the dialog waits until the card's bingo animation has been seen. */
  | { name: "diploma"; cardId: string; withFanfare?: boolean }
  | { name: "consolation" | "reminder" | "save"; cardId: string }
  /** `cardId` is the card to list first. */
  | { name: "erase"; cardId?: string }
  | { name: "recover" | "sample"; cardId?: undefined };

export const shownDialog = signal<CardDialog | null>(null);

export function openDialog(dialog: CardDialog) {
  shownDialog.value = dialog;
}

export function closeDialog() {
  shownDialog.value = null;
}
