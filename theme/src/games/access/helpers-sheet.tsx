// The link for those who check cards around the hall. Its key can't call, print or delete.

import { QrCode } from "../../shared/qr-code";
import { site } from "../../shared/site";
import { LoopbackWarning } from "../setup/loopback-warning";
import type { Desk } from "../state/desk";
import { CopyLink } from "./copy-link";
import { KeysInDoubt, ReplaceKeys } from "./replace-keys";

export function HelpersSheet(open: Desk) {
  const { game, saved } = open;
  if (saved.keyRequest) return <KeysInDoubt />;
  if (!game.helperSecret)
    return <p class="notice narrow">El enlace para ayudantes saldrá aquí en cuanto haya conexión.</p>;
  const link = `${site.url}/organizar#game=${game.id}&k=${game.helperSecret}`;
  return (
    <section class="sheet narrow centred">
      <p class="kicker">Solo para quien te ayude</p>
      <h2>
        Ayudantes de «<bdi>{game.title}</bdi>»
      </h2>
      <p>
        Quien lo abra anota los cartones vendidos, los comprueba, pone nombres y entrega premios, también sin
        wifi. No puede cantar, imprimir ni borrar la partida.
      </p>
      <div id="helpers-code">
        <QrCode text={link} alt="QR para ayudantes" />
      </div>
      <LoopbackWarning id="helpers-warning" />
      <p class="hint">Que lo abra con conexión y espere a leer «Al día».</p>
      <div class="actions screen-only">
        <CopyLink id="copy-helpers" link={link} look="button" />
        <button class="button" type="button" onClick={() => print()}>
          Imprimir esta hoja
        </button>
      </div>
      <ReplaceKeys {...open} />
    </section>
  );
}
