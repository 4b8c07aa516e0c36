// A winner's diploma. She scans its private link, with which she can rename it or erase her name.

import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { explain, invalid, isRefusal, request, type Schemas } from "../../shared/api";
import { Dialog } from "../../shared/dialog";
import { ErrorText, useSubmit } from "../../shared/form";
import { QrCode } from "../../shared/qr-code";
import { site } from "../../shared/site";
import type { Game } from "../rules/game";
import { diplomaOf } from "../rules/podium";
import { heldCard } from "../state/held-cards";
import { askServer } from "../state/sync";
import { diplomaWinner, showDiploma, type Winner } from "./diploma-button";
import { NOT_HELD, nameWinner } from "./winner-name";
import "./diploma-dialog.css";

type Diploma = Pick<Schemas["CardView"], "id" | "secret" | "nick">;

/** The key gives each winner a dialog of her own, so that a late reply can't show in another's. */
export const DiplomaDialog = ({ game }: { game: Game }) =>
  diplomaWinner.value && (
    <WinnersDiploma
      key={`${diplomaWinner.value.round} ${diplomaWinner.value.serial}`}
      game={game}
      {...diplomaWinner.value}
    />
  );

function WinnersDiploma({ game, round, serial }: Winner & { game: Game }) {
  const issuedBefore = diplomaOf(game, { round, serial });
  const win = game.wins.find((each) => each.round === round && each.serial === serial);
  const typed = useSignal(issuedBefore ? "" : (win?.player ?? ""));
  /** Whether the server has a diploma whose name is to be kept. A new one would start with the winner's. */
  const exists = useSignal(Boolean(issuedBefore));
  const diploma = useSignal<Diploma | null>(null);
  const pictureToPrint = useSignal("");

  /** A null `nick` leaves the name as it is. */
  async function issue(nick: string | null) {
    const label = heldCard(game, serial)?.label;
    if (!label) throw invalid(NOT_HELD);
    const before = typed.value;
    diploma.value = await askServer<Diploma>(game.id, "POST", "/diplomas", { label, round, nick });
    exists.value = true;
    if (win && nick && diploma.value.nick) nameWinner(game, win, diploma.value.nick);
    pictureToPrint.value = "";
    if (typed.value === before && (nick !== null || !before)) typed.value = diploma.value.nick ?? "";
  }

  // Only an edit is sent, since she may have changed the name on her own phone.
  const issuing = useSubmit(() =>
    issue(exists.value && typed.value === (diploma.value?.nick ?? "") ? null : typed.value),
  );

  useLayoutEffect(() => {
    if (!issuedBefore) return;
    // It is read first, so that one that she has erased isn't issued again unasked.
    request("GET", `/api/cards/${issuedBefore.cardId}`)
      .then(() => issue(null))
      .catch((error) => {
        if (isRefusal(error, "not_found")) exists.value = false;
        else issuing.setError(explain(error));
      });
  }, []);

  return (
    <>
      <Dialog id="diploma" title={`Diploma del cartón ${serial}`} onClose={() => showDiploma(null)}>
        <form id="diploma-form" noValidate {...issuing.form}>
          <label for="winner">Nombre en el diploma</label>
          <div class="inline-field">
            <input
              id="winner"
              autocomplete="off"
              autofocus
              aria-describedby="winner-hint"
              value={typed.value}
              onInput={({ currentTarget }) => {
                typed.value = currentTarget.value;
              }}
            />
            <button type="submit" class={diploma.value ? "button" : "button primary"} id="issue">
              {diploma.value ? "Cambiar el nombre" : "Expedir"}
            </button>
          </div>
          <p class="hint" id="winner-hint">
            Es opcional. Lo verán la sala y cualquiera que tenga el enlace. Con el diploma expedido, las bolas
            hasta ese bingo ya no se pueden deshacer.
          </p>
          <ErrorText id="diploma-error" text={issuing.error} />
        </form>
        <div class="centred" id="diploma-issued" role="status">
          {diploma.value && (
            <Issued
              {...diploma.value}
              onPrint={(picture) => {
                issuing.setError("");
                pictureToPrint.value = picture;
              }}
            />
          )}
        </div>
      </Dialog>
      {pictureToPrint.value && (
        <img
          id="printed-diploma"
          src={pictureToPrint.value}
          alt=""
          onLoad={({ currentTarget }) =>
            currentTarget.decode().then(() => currentTarget.isConnected && print())
          }
          onError={() => {
            pictureToPrint.value = "";
            issuing.setError("El diploma no ha llegado. Repite cuando haya conexión.");
          }}
        />
      )}
    </>
  );
}

/** Only the public picture goes on paper, never the private code that is shown here. */
const Issued = ({ id, secret, nick, onPrint }: Diploma & { onPrint(picture: string): void }) => (
  <>
    <p>
      Expedido
      {nick && (
        <>
          {" "}
          a{" "}
          <b>
            <bdi>{nick}</bdi>
          </b>
        </>
      )}
      .{" "}
      {secret
        ? "Que lo escanee quien ha ganado, y nadie más:"
        : "Su enlace privado se ha cambiado, y aquí ya no sale."}
    </p>
    {secret && (
      <>
        <QrCode text={`${site.url}/#card=${id}&k=${secret}`} alt="QR del diploma" />
        <p class="hint">
          Es su enlace privado: con él guarda el diploma, y puede cambiar o borrar su nombre.
        </p>
      </>
    )}
    <div class="actions">
      <button
        type="button"
        class="button primary"
        onClick={() => onPrint(`/v/${id}/diploma.png?at=${Date.now()}`)}
      >
        Imprimir el diploma
      </button>
      <a class="button" href={`/v/${id}`} target="_blank" rel="noopener">
        Ver su página pública
      </a>
    </div>
  </>
);
