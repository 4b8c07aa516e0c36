// The QR code that brings the room's phones to the game, and an address to type for those who can't scan it.

import type { ComponentChildren } from "preact";
import { QrCode } from "../../shared/qr-code";
import { site } from "../../shared/site";
import { counted } from "../../shared/text";
import { doorOf, guestPath } from "../rules/phones";
import type { ScreenGame } from "./view";
import "./invitation.css";

const MOST_BLOTS = 96;
const DOOR_NOTES = { off: "", open: "", full: ": completo", closed: ": puerta cerrada" };

export const callToJoin = (game: ScreenGame) =>
  doorOf(game) === "open" ? "Juega con tu móvil" : "Sigue la partida";

/** It may break only after the site's name, and `--longest` lets it shrink to fit its longer half. */
export function Address({ game }: { game: ScreenGame }) {
  const halves = [new URL(site.url).host, `/p/${game.id}`];
  return (
    <p class="short-address" style={{ "--longest": String(Math.max(...halves.map((half) => half.length))) }}>
      {halves.map((half) => (
        <span key={half}>{half}</span>
      ))}
    </p>
  );
}

export function Invitation({ game, children }: { game: ScreenGame; children?: ComponentChildren }) {
  return (
    <div class="projector-invitation">
      <QrCode text={site.url + guestPath(game)} alt="QR de la página del público" />
      <p>{callToJoin(game)}</p>
      <Address game={game} />
      {children}
    </div>
  );
}

/** The room filling up, with a blot for each phone. */
export function Arrivals({ game }: { game: ScreenGame }) {
  const { guests } = game;
  return (
    <p class="arrivals">
      <b>{counted(guests, "móvil", "móviles") + DOOR_NOTES[doorOf(game)]}</b>
      <span>
        {Array.from({ length: Math.min(guests, MOST_BLOTS) }, (_, index) => (
          <i key={index} />
        ))}
      </span>
    </p>
  );
}
