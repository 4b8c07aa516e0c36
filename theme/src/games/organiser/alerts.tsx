// What needs the organiser's attention. It sticks to the foot of the screen, so that it is always in view and
// nothing moves under the caller's finger when it appears.

import { Boundary } from "../../shared/boundary";
import { ConflictPanel } from "../calling/conflict";
import { GuestShouts } from "../checking/guest-shouts";
import { putInPlay } from "../selling/hand-out";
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

/** What other devices changed, oldest first. A notice that asks for a choice goes before the rest, by itself. */
function Notices({ game, saved }: Desk) {
  const question = saved.notices.find(({ leftOut }) => leftOut);
  const shown = question ? [question] : saved.notices.slice(0, NOTICES_SHOWN);
  const [first, leftOut] = [saved.notices.indexOf(shown[0]), question?.leftOut];
  const dismiss = () =>
    updateGame(game.id, (now) => ({
      ...now,
      notices: now.notices.filter((_, index) => index < first || index >= first + shown.length),
    }));
  function accept() {
    dismiss();
    if (leftOut) putInPlay(leftOut.ranges, leftOut.round);
  }
  return (
    <div class="notice" id="notices" role="alert">
      {shown.map(({ text }, index) => (
        <p key={index}>{text}</p>
      ))}
      {shown.length > 0 && (
        <div class="actions">
          {leftOut && (
            <button type="button" class="button" onClick={accept}>
              Que jueguen en la ronda {leftOut.round}
            </button>
          )}
          <button type="button" class="button" onClick={dismiss}>
            {leftOut ? "Dejarlos fuera" : "Entendido"}
          </button>
        </div>
      )}
    </div>
  );
}
