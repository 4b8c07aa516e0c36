// The same markup as live-card.html, which is what a browser without script shows.

import { shapeOf } from "../../shared/shapes";
import { Legend } from "../legend";
import { serial } from "../rules/card";
import { WatchedCells } from "../watched-cells";
import { trouble, watched } from "./watching";
import "../../shared/card.css";

export function WatchedCard() {
  const { id, phrases, marks, isSung } = watched.value;
  const { name } = shapeOf(phrases);
  return (
    <>
      <p class="notice" id="news" role="status">
        {trouble.value}
      </p>
      <div class="carton" data-shape={name}>
        <p class="carton-head">
          <b>N.º {serial(id)}</b>{" "}
          <span>{`${marks.filter(Boolean).length} de ${phrases.filter(Boolean).length}`}</span>
        </p>
        <WatchedCells phrases={phrases} marks={marks} />
        <Legend>Precio: tu paciencia</Legend>
      </div>
      {isSung && (
        <p class="centred" id="sung">
          <a class="button" href={`/v/${id}`}>
            ¡Ha cantado bingo! Ver su diploma
          </a>
        </p>
      )}
    </>
  );
}
