// What needs the organiser's attention. It sticks to the foot of the screen, so that it is always in view and
// nothing moves under the caller's finger when it appears.

import { Boundary } from "../../shared/boundary";
import { ConflictPanel } from "../calling/conflict";
import { GuestShouts } from "../checking/guest-shouts";
import { RefusedWins } from "../selling/put-in-play";
import type { Desk } from "../state/desk";
import { updateGame } from "../state/saved-games";
import { unsentWarning } from "./status-text";
import "./alerts.css";

const NOTICES_SHOWN = 3;

export const Alerts = (desk: Desk) => (
  <div class="alerts screen-only">
    <Boundary>
      <GuestShouts {...desk} />
    </Boundary>
    <Boundary>
      <Notices {...desk} />
    </Boundary>
    <Boundary>
      <RefusedWins {...desk} />
    </Boundary>
    <Boundary>
      <ConflictPanel {...desk} />
    </Boundary>
    <p class="notice" id="unheard" role="alert">
      {unsentWarning(desk)}
    </p>
  </div>
);

/** What other devices took from the podiums, oldest first. */
function Notices({ game, saved }: Desk) {
  const shown = saved.notices.slice(0, NOTICES_SHOWN);
  const dismiss = () => updateGame(game.id, (now) => ({ ...now, notices: now.notices.slice(shown.length) }));
  return (
    <div class="notice" id="notices" role="alert">
      {shown.map(({ text }, index) => (
        <p key={index}>{text}</p>
      ))}
      {shown.length > 0 && (
        <button type="button" class="button" onClick={dismiss}>
          Entendido
        </button>
      )}
    </div>
  );
}
