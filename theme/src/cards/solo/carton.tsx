// The card in play.

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { Legend } from "../legend";
import { CLEAN, COLUMNS, type Mark, marked, PER_ROW, rows, SITUATIONS, serial } from "../rules/card";
import { type Card, daysLeftFor, isFrozen, isLocked, isVerified } from "../state/card";
import { later } from "./loading";
import { tap } from "./marking";
import { isCovered } from "./opening";
import { isUrgent } from "./urgency";
import "../../shared/card.css";
import "./carton.css";

/** `children` are laid over the card. */
export function Carton({ card, children }: { card: Card; children: ComponentChildren }) {
  const marks = card.sungMarks ?? card.marks;
  // A card changes its id when it registers. Its situations don't, so its buttons keep the focus.
  const situations = card.cells.map((cell) => cell?.id).join();
  const isSung = card.sungMarks !== null;
  const Confetti = later.value?.Confetti;
  return (
    <section
      class={`carton ${useLanding(isSung, situations)}`}
      id="card"
      aria-label="Tu cartón"
      tabIndex={-1}
      data-shape="3x4"
      data-sung={String(isSung)}
      data-full={marked(marks) === SITUATIONS ? "" : undefined}
      data-urgent={isUrgent(card) ? "" : undefined}
    >
      <p class="carton-head">
        <b id="progress">{`${marked(marks)} de ${SITUATIONS}`}</b> <span id="deadline">{deadline(card)}</span>
      </p>
      {rows(marks).map((rowMarks, row) => (
        <Row key={situations + row} card={card} row={row} marks={rowMarks} />
      ))}
      <Legend>
        {card.secret && card.trouble !== "unknown" ? `N.º ${serial(card.id)}` : "Sin registrar"}
      </Legend>
      <div hidden>
        <span id="mark-0">sin marcar</span>
        <span id="mark-1">sufrida</span>
        <span id="mark-2">causada</span>
      </div>
      {isSung && Confetti && <Confetti />}
      {children}
    </section>
  );
}

function Row({ card, row, marks }: { card: Card; row: number; marks: Mark[] }) {
  const cells = rows(card.cells)[row] ?? [];
  const isLine = marked(marks) === PER_ROW;
  const CompanySlip = later.value?.CompanySlip;
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset can't be laid out as this row is.
    <div
      class={`carton-row ${useLanding(isLine)}`}
      role="group"
      aria-label={`Fila ${row + 1}`}
      data-line={String(isLine)}
      inert={isCovered()}
    >
      {cells.map((cell, column) =>
        cell ? (
          <Cell
            key={cell.id}
            index={row * COLUMNS + column}
            text={cell.text}
            mark={marks[column] ?? CLEAN}
            disabled={isFrozen(card) || isLocked(card)}
          />
        ) : (
          <span key={column} class="blank">
            {isLine && column === cells.lastIndexOf(null) && <b class="line-stamp">¡Línea!</b>}
          </span>
        ),
      )}
      {CompanySlip && <CompanySlip card={card} row={row} />}
    </div>
  );
}

type CellProps = { index: number; text: string; mark: Mark; disabled: boolean };

const Cell = ({ index, text, mark, disabled }: CellProps) => (
  <button
    type="button"
    class={`cell ${useLanding(mark)}`}
    data-cell={index}
    data-mark={mark}
    data-repeatable=""
    aria-pressed={mark !== CLEAN}
    aria-describedby={`mark-${mark}`}
    disabled={disabled}
    onClick={(event) => tap(index, event.timeStamp)}
  >
    {text}
  </button>
);

/**
 * The class that animates an element, once `value` has changed in front of the player. What was already so when
 * the page opened, or when `subject` last changed, appears without moving.
 */
function useLanding(value: unknown, subject = "") {
  const first = useRef({ value, subject, hasChanged: false });
  if (first.current.subject !== subject) first.current = { value, subject, hasChanged: false };
  first.current.hasChanged ||= first.current.value !== value;
  return first.current.hasChanged ? "lands" : "";
}

function deadline(card: Card) {
  if (isFrozen(card)) return "Fuera de plazo";
  if (isVerified(card)) return "Bingo cantado";
  if (card.sungMarks) return card.trouble ? "Bingo sin verificar" : "Bingo pendiente";
  const days = daysLeftFor(card);
  if (days === 0) return "¡Caduca hoy!";
  return days === 1 ? "¡Queda 1 día!" : `Quedan ${days} días`;
}
