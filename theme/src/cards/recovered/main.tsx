// /recuperar: where the link in a recovery mail leads.

import { migrateCards } from "../../migrate/cards";
import { mount, startEach } from "../../shared/mount";
import { RecoveredPage } from "./page";
import { startRecovering } from "./recovering";

startEach(migrateCards, startRecovering);
mount("recovered", <RecoveredPage />);
