// The «Ajustes» tab: the game's links, details and list, and the two ways to be rid of it.

import { explain } from "../../shared/api";
import { ask } from "../../shared/ask";
import { Boundary } from "../../shared/boundary";
import { toast } from "../../shared/toast";
import { type Desk, tabLink } from "../state/desk";
import { send } from "../state/requests";
import { removeGame, savedGame } from "../state/saved-games";
import { DetailsForm } from "./details-form";
import { ListSettings } from "./list-settings";

export function Settings(open: Desk) {
  const { id } = open.game;
  const isOrganiser = !open.saved.isHelper;
  return (
    <div class="narrow">
      <section class="sheet">
        <h2>Enlaces</h2>
        {isOrganiser && (
          <>
            <p>
              <a href={tabLink(id, "llave")}>La llave de la partida</a>: para guardarla, abrirla en otro
              dispositivo tuyo o cambiarla.
            </p>
            <p>
              <a href={tabLink(id, "ayudantes")}>El enlace para ayudantes</a>: para que otra persona compruebe
              cartones con su móvil.
            </p>
          </>
        )}
        <p>
          <a id="screen-link" href={`/p/${id}/pantalla`} target="_blank" rel="noopener">
            La pantalla sin llave
          </a>
          : el proyector, sin botones, para una tele o un ordenador ajeno.
        </p>
        <p>
          <a id="room-link" href={`/p/${id}`} target="_blank" rel="noopener">
            La página del público
          </a>
          : las bolas en directo, sin tocar nada.
        </p>
        <p>
          <a href="/como-organizar" target="_blank" rel="noopener">
            Cómo se organiza un bingo
          </a>
          : los pasos, en una página que se puede imprimir.
        </p>
      </section>
      {isOrganiser && (
        <>
          <Boundary>
            <DetailsForm game={open.game} />
          </Boundary>
          <Boundary>{open.game.shape !== "3x9" && <ListSettings {...open} />}</Boundary>
        </>
      )}
      <div class="actions">
        <a class="button" href="#partidas">
          Mis partidas
        </a>
        <button class="button" id="forget" type="button" onClick={() => forget(id)}>
          Quitar de este dispositivo
        </button>
        {isOrganiser && (
          <button class="button" id="delete" type="button" onClick={() => erase(id)}>
            Borrar la partida
          </button>
        )}
      </div>
    </div>
  );
}

async function forget(gameId: string) {
  const unsent = savedGame(gameId)?.pending.length ? " Hay bolas o premios sin enviar, y se perderán." : "";
  if (savedGame(gameId)?.keyRequest)
    return toast("Espera a que termine el cambio de llaves: solo este dispositivo puede recoger las nuevas.");
  const isSure = await ask({
    title: "¿Quitarla de este dispositivo?",
    body: `La partida sigue existiendo, pero para volver a abrirla aquí hará falta su llave.${unsent}`,
    choices: { yes: "Quitarla" },
    cancel: "Dejarla",
  });
  if (isSure) removeGame(gameId);
}

async function erase(gameId: string) {
  const isSure = await ask({
    title: "¿Borrar la partida?",
    body: "Sus cartones dejan de valer y sus resultados se pierden, para todo el mundo y sin vuelta atrás. Los diplomas se conservan.",
    choices: { yes: "Borrarla" },
    cancel: "Conservarla",
  });
  if (!isSure) return;
  try {
    await send(gameId, "DELETE");
    removeGame(gameId);
    toast("Partida borrada.");
  } catch (error) {
    toast(explain(error));
  }
}
