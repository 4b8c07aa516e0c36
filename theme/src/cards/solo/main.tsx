// The solo page. It starts with what marking needs, and then fetches the dialogs and the group's panel.

import { migrateCards } from "../../migrate/cards";
import { mount, startEach, withLaterStyles } from "../../shared/mount";
import { pool } from "../pool";
import { keepDealing } from "../state/actions";
import { tick } from "../state/card";
import { startSync } from "../state/sync";
import { ActionButton, later } from "./action-button";
import { startCelebrating } from "./celebration";
import { Counter, isHalfLoaded } from "./counter";
import { isCovered, startOpeningLinks } from "./opening";
import { Table } from "./table";
import "./page.css";

const REDRAW_EVERY = 30_000;

startEach(
  migrateCards,
  startOpeningLinks,
  () => keepDealing(pool(), isCovered),
  startCelebrating,
  () => startSync({ follow: true }),
);
setInterval(tick, REDRAW_EVERY);

mount("table", <Table />);
mount("next-steps", <Counter />);
mount("erasing", <ActionButton action="open-erase" look="link hint" />);

withLaterStyles(import("./later")).then(
  (loaded) => {
    later.value = loaded;
    loaded.start();
  },
  () => {
    isHalfLoaded.value = true;
  },
);
