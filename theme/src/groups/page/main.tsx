// /g/{id}

import { startSync } from "../../cards/state/sync";
import { migrateCards } from "../../migrate/cards";
import { migrateGroups } from "../../migrate/groups";
import { Boundary } from "../../shared/boundary";
import { mount, startEach } from "../../shared/mount";
import { keepOffline } from "../../shared/offline";
import { startNotingSeats } from "../seats";
import { recoverSpare } from "../spare-card";
import { Board } from "./board";
import { Entrance } from "./entrance";
import { Invitation } from "./invitation";
import { Exit } from "./membership";
import { OwnerActions } from "./owner-actions";
import { served } from "./served";
import { memberNews, startFollowing } from "./state";
import "./page.css";

const ReportLink = served("report-link");

if (location.hash === "#ya-creado") {
  memberNews.value = "Tu cartón ya estaba en este grupo, así que no hemos creado otro.";
  history.replaceState(history.state, "", location.pathname);
}

startEach(migrateCards, migrateGroups, startNotingSeats, startSync, startFollowing, keepOffline);
recoverSpare().catch(() => {}); // Joining tries again.

mount(
  "group-page",
  <>
    <Boundary>
      <Entrance />
    </Boundary>
    <Boundary>
      <Board />
    </Boundary>
    <div>
      <Boundary>
        <Invitation />
      </Boundary>
      <Boundary>
        <OwnerActions />
      </Boundary>
      <Exit />
      <ReportLink />
    </div>
  </>,
);
