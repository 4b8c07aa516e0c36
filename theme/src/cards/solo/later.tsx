// All of the solo page that marking doesn't need.

import { GroupPanel } from "../../groups/panel/panel";
import { migrateGroups } from "../../migrate/groups";
import { mount } from "../../shared/mount";
import { keepOffline } from "../../shared/offline";
import { toast } from "../../shared/toast";
import { CardDialogs } from "../dialogs";
import { openDialog } from "../open-dialog";
import { EmailOutcome } from "../recovery/email-outcome";
import { LostEmail } from "../recovery/lost-email";
import { offerNewCard } from "../recovery/new-card";
import { openSaveDialog } from "../recovery/save-dialog";
import { askForClues, shareProgress } from "../sharing/progress";
import { isFrozen } from "../state/card";
import { cardById } from "../state/store";
import type { Action } from "./action-button";
import { startWelcomingLinks } from "./arrivals";
import { focusCard, HeldCards } from "./held-cards";
import { Rescued } from "./rescued";
import "./animations.css";
// With this, esbuild puts the whole first screen in one chunk, which compresses better than two.
import "./main";

export { heldWarnings } from "../held-text";
export { Confetti } from "./confetti";

export const ACTIONS: Record<Action, (cardId: string) => unknown> = {
  "open-diploma": (cardId) => openDialog({ name: "diploma", cardId }),
  "open-consolation": (cardId) => openDialog({ name: "consolation", cardId }),
  "share-progress": shareProgress,
  hurry: askForClues,
  "save-card": openSaveDialog,
  remind: (cardId) => openDialog({ name: "reminder", cardId }),
  "new-card": replaceCard,
  "replace-expired": replaceCard,
  recover: () => openDialog({ name: "recover" }),
  "open-erase": (cardId) => openDialog({ name: "erase", cardId }),
};

export const Notices = () => (
  <>
    <EmailOutcome />
    <LostEmail />
    <Rescued />
  </>
);

export function start() {
  migrateGroups();
  mount("held-cards", <HeldCards />);
  mount("group-panel", <GroupPanel />);
  mount("dialogs", <CardDialogs />);
  startWelcomingLinks();
  keepOffline();
}

async function replaceCard(id: string) {
  if (!(await offerNewCard(id))) return;
  const old = cardById(id);
  const kept = old && isFrozen(old) ? " El certificado queda en «Tus otros cartones»." : "";
  toast(`Cartón nuevo. Tienes un mes.${kept}`);
  focusCard();
}
