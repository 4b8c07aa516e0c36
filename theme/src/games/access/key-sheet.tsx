// The private link on a sheet of its own, since a browser may forget a game before the night.

import { longDate } from "../../shared/calendar";
import { copy } from "../../shared/clipboard";
import { QrCode } from "../../shared/qr-code";
import { site } from "../../shared/site";
import { toast } from "../../shared/toast";
import { LoopbackWarning } from "../setup/loopback-warning";
import type { Desk } from "../state/desk";
import { updateGame } from "../state/saved-games";
import { KeysInDoubt, ReplaceKeys } from "./replace-keys";
import "./key-sheet.css";

export function KeySheet(open: Desk) {
  const { game } = open;
  const { secret, keyRequest } = open.saved;
  if (keyRequest) return <KeysInDoubt />;
  const address = `${site.url}/organizar#game=${game.id}&k=`;
  const noteSaved = () => updateGame(game.id, (saved) => ({ ...saved, keySaved: true }));

  function printSheet() {
    print();
    noteSaved();
  }

  async function copyLink() {
    if (await copy(address + secret)) toast("Enlace copiado. Guárdalo donde solo lo veas tú.");
    noteSaved();
  }

  return (
    <section class="sheet narrow centred">
      <p class="kicker">Hoja privada · no la repartas</p>
      <h2>
        La llave de «<bdi id="key-title">{game.title}</bdi>»
      </h2>
      <p>
        Quien abra este enlace manda en la partida: imprime, canta, comprueba y puede borrarla. Si lo pierdes
        y el navegador la olvida, no hay ventanilla donde reclamar.
      </p>
      <div id="key-code">
        <QrCode text={address + secret} alt="QR con la llave de la partida" />
      </div>
      <LoopbackWarning id="key-warning" />
      <p class="key-link" id="key-link">
        <span class="address">{address}</span>
        {secret.match(/.{1,4}/g)?.map((group, index) => (
          <span key={index}>{[...group].map(marked)}</span>
        ))}
      </p>
      <p class="hint">
        Para teclearlo: va todo seguido. En la llave, las mayúsculas van en negrita y las cifras, subrayadas.
        Vale hasta el {longDate(game.expiresAt)}.
      </p>
      <div class="actions screen-only">
        <button class="button primary" id="print-key" type="button" onClick={printSheet}>
          Imprimir esta hoja
        </button>
        <button class="button" id="copy-key" type="button" onClick={copyLink}>
          Copiar el enlace
        </button>
      </div>
      <ReplaceKeys {...open} />
    </section>
  );
}

/** The key is typed from paper, so a character's look says whether it is a digit or a capital. */
function marked(character: string) {
  if (/\d/.test(character)) return <u>{character}</u>;
  return /[A-Z]/.test(character) ? <b>{character}</b> : character;
}
