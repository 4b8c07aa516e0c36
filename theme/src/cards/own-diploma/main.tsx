// /diploma: where the private link of a diploma leads when its game was the organiser's own. It has nothing of the
// solo game, and deals no card.

import { migrateCards } from "../../migrate/cards";
import { mount, startEach } from "../../shared/mount";
import { keepOffline } from "../../shared/offline";
import { CardDialogs } from "../dialogs";
import { EmailOutcome } from "../recovery/email-outcome";
import { startSync } from "../state/sync";
import { followAddress, OwnDiploma } from "./page";

startEach(migrateCards, followAddress, startSync, keepOffline);
mount(
  "diploma",
  <>
    <EmailOutcome />
    <OwnDiploma />
  </>,
);
mount("dialogs", <CardDialogs />);
