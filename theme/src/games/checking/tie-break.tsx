// Breaking a tie by lot. The result is recorded first and revealed slowly, so nobody can draw again unseen.

import { signal, useSignal } from "@preact/signals";
import { Dialog } from "../../shared/dialog";
import { Roulette } from "./roulette";
import "./tie-break.css";

interface Draw {
  among: number[];
  winner: number;
}

const shown = signal<Draw | null>(null);

export const drawLot = (among: number[]): number =>
  among[crypto.getRandomValues(new Uint32Array(1))[0] % among.length];

/** For the desk. The projector shows a draw in its own way. */
export function showTieBreak(among: number[], winner: number) {
  shown.value = { among, winner };
}

function close() {
  shown.value = null;
}

export const TieBreakDialog = () => shown.value && <TieBreak {...shown.value} />;

function TieBreak({ among, winner }: Draw) {
  const hasStopped = useSignal(false);
  const reveal = () => {
    hasStopped.value = true;
  };
  return (
    <Dialog id="lots" class="lots centred" title="Sorteo" onClose={close} withoutCloseButton>
      <Roulette among={among} winner={winner} onStop={reveal} />
      <p role="status">
        {hasStopped.value ? `Gana el cartón ${winner}.` : `Entran ${among.length} cartones…`}
      </p>
      <button type="button" class="button" onClick={close}>
        Cerrar
      </button>
    </Dialog>
  );
}
