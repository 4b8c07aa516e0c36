// A member's squares and marks. The card has no serial here, since that leads to the name on its diploma.

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { Legend } from "../../cards/legend";
import { marked, SITUATIONS } from "../../cards/rules/card";
import { WatchedCells } from "../../cards/watched-cells";
import { request, type Schemas } from "../../shared/api";
import { Dialog } from "../../shared/dialog";
import { ErrorText, useSubmit } from "../../shared/form";
import type { Member } from "../standings";
import { ownCard, shown } from "./state";
import "../../shared/card.css";

export function SquaresDialog({ member, onClose }: { member: Member; onClose(): void }) {
  const squares = useSignal<Schemas["Squares"] | null>(null);
  const reading = useSubmit(async () => {
    const card = ownCard.value;
    const path = `/api/groups/${shown.groupId}/members/${member.memberId}/squares` as const;
    squares.value = await (card
      ? request("GET", `${path}?card=${card.id}`, { secret: card.secret })
      : request("GET", path));
  });
  useEffect(() => void reading.run(), []);
  return (
    <Dialog
      id="squares-dialog"
      title={
        <>
          El cartón de <bdi>{member.shownAs}</bdi>
        </>
      }
      onClose={onClose}
      focusTitle
    >
      <ErrorText text={reading.error} />
      {reading.error && (
        <div class="actions">
          <button type="button" class="button" onClick={reading.run}>
            Probar otra vez
          </button>
        </div>
      )}
      {squares.value ? (
        <Carton {...squares.value} member={member} />
      ) : (
        !reading.error && <p class="hint">Buscándolo en el archivo…</p>
      )}
      <p class="hint">Referencia, por si hay que denunciar el alias: {member.memberId}</p>
    </Dialog>
  );
}

function Carton({ cells, marks, member }: Schemas["Squares"] & { member: Member }) {
  const isAnother = member.bingoAt !== null && member.bingoAt !== member.completedAt;
  return (
    <>
      {isAnother && <p>Cantó bingo con un cartón anterior. Este es el de ahora.</p>}
      <div class="carton" data-shape="3x4">
        <p class="carton-head">
          <b>{member.expired ? "Caducado" : "Copia cotejada"}</b>{" "}
          <span>{`${marked(marks)} de ${SITUATIONS}`}</span>
        </p>
        <WatchedCells phrases={cells.map((cell) => cell?.text ?? "")} marks={marks} />
        <Legend>Solo para mirar</Legend>
      </div>
    </>
  );
}
