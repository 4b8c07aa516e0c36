// The solo page. It starts with what marking needs, and then fetches the buttons, the dialogs and the group's panel.

import { migrateCards } from "../../migrate/cards";
import { mount, startEach, withLaterStyles } from "../../shared/mount";
import { pool } from "../pool";
import { keepDealing } from "../state/actions";
import { tick } from "../state/card";
import { startSync } from "../state/sync";
import { startCelebrating } from "./celebration";
import { Counter } from "./counter";
import { isHalfLoaded, later } from "./loading";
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

withLaterStyles(import("./later")).then(
  (loaded) => {
    later.value = loaded;
    loaded.start();
  },
  () => {
    isHalfLoaded.value = true;
  },
);
