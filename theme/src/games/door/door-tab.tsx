// The «Móviles» tab: letting phones into the game, keeping them out, and who has come in.

import { Boundary } from "../../shared/boundary";
import { QrCode } from "../../shared/qr-code";
import { site } from "../../shared/site";
import { counted } from "../../shared/text";
import { CopyLink } from "../access/copy-link";
import { doorOf, guestPath } from "../rules/phones";
import { LoopbackWarning } from "../setup/loopback-warning";
import type { Desk } from "../state/desk";
import { DoorControls } from "./door-controls";
import { GuestList } from "./guest-list";
import { Stream } from "./stream";
import "./door-tab.css";

const NEWS = {
  off: "Con papel o sin él: cada cual escanea un QR, pone su nombre y juega.",
  open: "La puerta está abierta. El proyector enseña este mismo QR.",
  full: "Se han acabado los cartones para móvil.",
  closed: "La puerta está cerrada: quien ya tiene cartón sigue jugando.",
};

export function DoorTab(open: Desk) {
  const { game, saved, tickets } = open;
  const door = doorOf(game);
  const isInUse = door !== "off";
  return (
    <div class={tickets.size ? "two-columns" : "narrow"}>
      <div>
        <section class="sheet phones" aria-labelledby="phones-title">
          <div>
            <h2 id="phones-title">Cartones en el móvil</h2>
            <p class="phones-count" id="phones-count">
              {isInUse && `${counted(game.guests, "móvil", "móviles")} en la sala`}
            </p>
            <p id="phones-news" role="status">
              {saved.isHelper && !isInUse
                ? "Quien organiza no ha abierto la puerta a los móviles."
                : NEWS[door]}
            </p>
            {!saved.isHelper && <DoorControls {...open} />}
            {isInUse && <LoopbackWarning id="phones-warning" />}
          </div>
          {isInUse && (
            <div class="centred" id="phones-invitation">
              <div id="phones-code">
                <QrCode text={site.url + guestPath(game)} alt="QR para jugar con el móvil" />
              </div>
              <CopyLink id="phones-copy" link={`${site.url}/p/${game.id}`} />
            </div>
          )}
        </section>
        {!saved.isHelper && (
          <Boundary>
            <Stream game={game} />
          </Boundary>
        )}
      </div>
      <Boundary>
        <GuestList gameId={game.id} round={game.round} tickets={tickets} />
      </Boundary>
    </div>
  );
}
