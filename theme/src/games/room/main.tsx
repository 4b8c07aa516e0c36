// A /p page: the round as the room sees it, or one printed card in it.

import { migrateGames } from "../../migrate/games";
import { mount } from "../../shared/mount";
import { pointOwnCardLinkAt } from "../guest/own-card-link";
import { visit } from "../guest/store";
import { savedGame } from "../state/saved-games";
import { card, details, startFollowing } from "./following";
import { Room } from "./room";

// The organiser's own device gets buttons to check the card.
migrateGames();
document.body.classList.toggle("holds-key", Boolean(savedGame(details.value.id)));
const { id } = details.value;
if (card) pointOwnCardLinkAt(location.pathname);
else if (visit(id).ticket) pointOwnCardLinkAt(`/jugar#game=${id}`);
// The door sends paper players here.
if (location.hash === "#mi-carton") document.querySelector("#mi-carton")?.setAttribute("open", "");
mount("room", <Room />);
startFollowing();
