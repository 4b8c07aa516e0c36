import { ApiError } from "../../shared/api";
import * as storage from "../../shared/storage";
import { RecoveryMailForm } from "../recovery/recovery-mail-form";
import { marked } from "../rules/card";
import type { Card } from "../state/card";
import { cardById } from "../state/store";
import { RecoveredCard } from "./recovered-card";
import { fetchCards, progress, recoveredIds } from "./recovering";
import "./page.css";

export function RecoveredPage() {
  const stage = progress.value;
  const cards = recoveredIds.value.flatMap((id) => cardById(id) ?? []).sort(byInterest);
  const canRetry = stage instanceof ApiError && stage.isTemporary;
  const needsLink = stage === "no link" || (stage instanceof ApiError && !canRetry);
  return (
    <>
      <p id="recovered-status" role="status">
        {statusText(cards.length)}
      </p>
      {cards.length > 0 && (
        <ul class="ledger" id="recovered-cards">
          {cards.map((card, index) => (
            <RecoveredCard key={card.id} card={card} leads={index === 0} />
          ))}
        </ul>
      )}
      {(canRetry || stage === "more") && (
        <div class="actions">
          <button type="button" class="button" onClick={fetchCards}>
            {canRetry ? "Probar otra vez" : "Ver más cartones"}
          </button>
        </div>
      )}
      {needsLink && <RecoveryMailForm label="Escribe el correo con el que los guardaste" />}
      {stage === "done" && cards.length === 0 && (
        <a class="button primary" href="/">
          Jugar con un cartón nuevo
        </a>
      )}
      {cards.length > 0 && (
        <p class="hint">
          ¿Hay alguno que no es tuyo? Quítale tu correo en <a href="/#borrar">Borrar mis datos</a>.
        </p>
      )}
    </>
  );
}

function statusText(count: number) {
  const stage = progress.value;
  if (stage instanceof ApiError) return stage.isTemporary ? stage.message : `${stage.message} Pide otro.`;
  if (stage === "loading") return "Buscando en el archivo…";
  if (stage === "no link") return "Para abrirlos en este dispositivo, pide un enlace por correo.";
  if (count === 0) return "Ese correo ya no tiene ningún cartón.";
  if (!storage.isDurable())
    return "Este navegador no nos deja guardar nada. Abre de uno en uno los que quieras.";
  return count === 1
    ? "Ha aparecido, y ya está en este dispositivo."
    : `Han aparecido ${count}, y ya están en este dispositivo. Elige con cuál sigues.`;
}

/** Cards in play with the most marks, then diplomas, and last those that nobody has touched. Newest first. */
function byInterest(a: Card, b: Card) {
  const rank = (card: Card) => (card.sungMarks ? 0.5 : marked(card.marks) + Number(card.group !== null));
  return rank(b) - rank(a) || Date.parse(b.createdAt) - Date.parse(a.createdAt);
}
