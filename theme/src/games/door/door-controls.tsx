// Opening and closing the door, and how many phones it lets in.

import { useSignal } from "@preact/signals";
import { invalid } from "../../shared/api";
import { ErrorText, useSubmit } from "../../shared/form";
import { LIMITS } from "../../shared/limits";
import { counted } from "../../shared/text";
import type { Game } from "../rules/game";
import { doorOf, mostPhones, phonesToAdmit, placesTaken } from "../rules/phones";
import { wholeNumber, withThousands } from "../setup/numbers";
import { perGame } from "../setup/per-game";
import type { Desk } from "../state/desk";
import { askServer } from "../state/sync";
import { freeAbandonedPlaces } from "./voiding";

const ACTIONS = {
  off: "Dar cartones a los móviles",
  open: "Cerrar la puerta",
  full: "Admitir más móviles",
  closed: "Abrir la puerta",
};

/** How many phones the organiser last asked for, which may be more than the game could take. */
const askedFor = perGame<number | null>(null);

export function DoorControls({ game, saved }: Desk) {
  const [door, asked, typed] = [doorOf(game), askedFor(game.id), useSignal<string | null>(null)];
  const abandoned = placesTaken(game) - game.guests;

  const switching = useSubmit(async () => {
    const phones = door === "open" ? 0 : phonesToAdmit(game, saved.room);
    if (phones && phones <= placesTaken(game))
      throw invalid(`Una partida admite ${withThousands(phones)} móviles como mucho.`);
    await askServer(game.id, "PATCH", "", { phones });
    asked.value = null;
  });

  const resizing = useSubmit(async () => {
    const wanted = wholeNumber(typed.value ?? String(game.phones));
    if (!(wanted >= 1)) throw invalid("Escribe cuántos móviles caben, con un número.");
    await askServer(game.id, "PATCH", "", { phones: Math.min(wanted, mostPhones(game)) });
    [asked.value, typed.value] = [wanted, null];
  });

  const freeing = useSubmit(() => freeAbandonedPlaces(game.id));

  return (
    <>
      <form id="phones-door" {...switching.form}>
        <button class={door === "off" ? "button primary" : "button"} id="phones-switch" type="submit">
          {ACTIONS[door]}
        </button>
        <ErrorText text={switching.error} />
      </form>
      {game.phones > 0 && (
        <form id="phones-capacity" noValidate {...resizing.form}>
          <label for="phones-most">Aforo</label>
          <div class="inline-field">
            <input
              id="phones-most"
              inputMode="numeric"
              autocomplete="off"
              value={typed.value ?? String(game.phones)}
              onInput={({ currentTarget }) => (typed.value = currentTarget.value)}
            />
            <button class="button" type="submit">
              Cambiar
            </button>
          </div>
          <ErrorText text={resizing.error} />
        </form>
      )}
      <p class="notice" id="phones-shortfall" role="status">
        {game.phones > 0 && shortfall(game, asked.value ?? (saved.room ?? 0) - game.printed)}
      </p>
      {door === "full" && abandoned > 0 && (
        <form id="phones-abandoned" {...freeing.form}>
          <p>Hay {counted(abandoned, "plaza ocupada", "plazas ocupadas")} por gente que anuló su cartón.</p>
          <button class="button" type="submit">
            Liberar plazas
          </button>
          <ErrorText text={freeing.error} />
        </form>
      )}
    </>
  );
}

/** A sentence on why fewer phones fit than are wanted, or nothing. */
function shortfall(game: Game, wanted: number): string {
  const fit = Math.min(game.phones, placesTaken(game) + game.placesLeft);
  const most = Math.max(wanted, game.phones);
  if (fit >= most) return "";
  const fewer = `Caben ${withThousands(fit)} móviles, y no ${withThousands(most)}`;
  if (fit === LIMITS.gamePhones) return `${fewer}: es el máximo de una partida.`;
  if (game.tickets + game.placesLeft >= LIMITS.gameTickets)
    return `${fewer}: una partida da ${withThousands(LIMITS.gameTickets)} cartones para móvil, contando los anulados.`;
  if (fit < game.phones || fit >= mostPhones(game))
    return `${fewer}: la lista no da para más cartones distintos.`;
  return `${fewer}. Puedes subir el aforo hasta ${withThousands(mostPhones(game))}.`;
}
