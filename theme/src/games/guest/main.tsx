// /jugar#game={id}: a guest's card in a called game.

import { effect } from "@preact/signals";
import { migrateGuests } from "../../migrate/guests";
import { mount, startEach } from "../../shared/mount";
import { keepOffline } from "../../shared/offline";
import { showAsOwn } from "../own-game";
import { startStayingAwake } from "./awake";
import { startAlerting } from "./ball-alert";
import { startFollowing } from "./following";
import { pointOwnCardLinkAt } from "./own-card-link";
import { GuestPage } from "./page";
import { gameId, visit } from "./store";
import { hasHadAnEnding } from "./visit";

migrateGuests();
addEventListener("hashchange", () => location.reload());
mount("guest", <GuestPage />);
startEach(adaptTemplate, startStayingAwake, startAlerting, keepOffline);
if (gameId()) startFollowing();

/** The masthead, the report link and the invitation are the template's. page.css shows them by these classes. */
function adaptTemplate() {
  effect(() => {
    document.body.classList.toggle("seated", visit().ticket !== null);
    document.body.classList.toggle("invited", hasHadAnEnding(visit()));
    const { game } = visit();
    showAsOwn(game?.isOwn);
    if (game?.isOwn) document.title = game.title;
  });
  if (gameId()) pointOwnCardLinkAt(`/jugar#game=${gameId()}`);
  // The template is the same for every game, and a report must say which one it is about.
  const report = document.querySelector<HTMLAnchorElement>(".report [href^=mailto]");
  if (report) report.href += encodeURIComponent(`#game=${gameId()}`);
}
