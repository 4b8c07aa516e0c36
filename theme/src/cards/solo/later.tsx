// All of the solo page that marking doesn't need.

import { GroupPanel } from "../../groups/panel/panel";
import { migrateGroups } from "../../migrate/groups";
import { mount } from "../../shared/mount";
import { keepOffline } from "../../shared/offline";
import { CardDialogs } from "../dialogs";
import { EmailOutcome } from "../recovery/email-outcome";
import { LostEmail } from "../recovery/lost-email";
import { ActionButton, Actions } from "./actions";
import { startWelcomingLinks } from "./arrivals";
import { readBarometer } from "./barometer";
import { Crowd } from "./company";
import { HeldCards } from "./held-cards";
import { Rescued } from "./rescued";
import "./animations.css";
// With this, esbuild puts the whole first screen in one chunk, which compresses better than two.
import "./main";

export { heldWarnings } from "../held-text";
export { CompanySlip, showCompany } from "./company";
export { Confetti } from "./confetti";
export { ActionButton };

export const Notices = () => (
  <>
    <EmailOutcome />
    <LostEmail />
    <Rescued />
  </>
);

export function start() {
  migrateGroups();
  mount("card-actions", <Actions />);
  mount("crowd", <Crowd />);
  mount("erasing", <ActionButton action="open-erase" look="link hint" />);
  mount("held-cards", <HeldCards />);
  mount("group-panel", <GroupPanel />);
  mount("dialogs", <CardDialogs />);
  startWelcomingLinks();
  readBarometer();
  keepOffline();
}
