// The organiser's home: the games that this device remembers, and the form for a new one.

import { Boundary } from "../../shared/boundary";
import { longDate } from "../../shared/calendar";
import { LIMITS } from "../../shared/limits";
import { counted } from "../../shared/text";
import { type SavedGame, savedGames } from "../state/saved-games";
import { NewGame } from "./new-game";

const siteSituations = Number(document.querySelector("[data-situations]")?.getAttribute("data-situations"));

/** `trouble` says why the link that was followed opened no game. */
export function Home({ trouble }: { trouble: string }) {
  return (
    <>
      <p class="notice" id="link-trouble" role="status">
        {trouble}
      </p>
      <Boundary>
        <GameList />
      </Boundary>
      <Boundary>
        <NewGame siteSituations={siteSituations} />
      </Boundary>
      <p class="hint">
        La partida se guarda {LIMITS.gameMonths} meses. Cualquiera que tenga un cartón podrá ver su título, su
        lista y sus bolas.
      </p>
    </>
  );
}

function GameList() {
  const games = savedGames();
  if (!games.length)
    return (
      <p class="hint" id="lost-game">
        ¿Ya tenías una partida? Este navegador no recuerda ninguna: escanea la hoja con su llave, o abre su
        enlace privado.
      </p>
    );
  return (
    <section class="sheet" id="my-games">
      <h2>Tus partidas</h2>
      <ul class="ledger" id="game-list">
        {games.map((saved) => (
          <li key={saved.known.id}>
            <a href={`#game=${saved.known.id}`}>
              <bdi>{saved.known.title}</bdi>
            </a>
            <div class="hint">{factsOf(saved)}</div>
          </li>
        ))}
      </ul>
    </section>
  );
}

function factsOf({ known: { printed, guests, expiresAt }, pending, isHelper }: SavedGame): string {
  const facts = `${isHelper ? "Como ayudante. " : ""}${counted(printed + guests, "cartón", "cartones")}. Se guarda hasta el ${longDate(expiresAt)}.`;
  return pending.length ? `${facts} Tiene cambios sin enviar: ábrela con conexión.` : facts;
}
