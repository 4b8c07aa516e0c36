// The «Imprimir» tab: making paper cards, and printing them.

import { useRef } from "preact/hooks";
import { Boundary } from "../../shared/boundary";
import { SHAPES } from "../../shared/shapes";
import { type Desk, tabLink } from "../state/desk";
import { BatchList } from "./batch-list";
import { NewBatch } from "./new-batch";
import { toQuery } from "./print-options";
import { PrintOptionsForm } from "./print-options-form";
import { chosenOptions, faultInOptions } from "./save-print-options";
import { useSpecimen } from "./specimen";
import "../printed.css";
import "./printing.css";

export function Printing(open: Desk) {
  const { game, saved, batches } = open;
  const batchesHeading = useRef<HTMLHeadingElement>(null);
  const [chosen, fault] = [chosenOptions(saved), faultInOptions(saved)];
  const specimen = useSpecimen(game, fault ? null : toQuery(chosen));
  const options = { ...chosen, perPage: String(Math.min(Number(chosen.perPage), specimen.mostPerPage)) };
  return (
    <div>
      {!saved.keySaved && (
        <p class="notice" id="key-reminder">
          Este navegador puede olvidar la partida antes del gran día.{" "}
          <a href={tabLink(game.id, "llave")}>Guarda la hoja con su llave</a> y podrás abrirla en cualquier
          dispositivo.
        </p>
      )}
      {!game.printed && (
        <p class="hint" id="paperless">
          Sin papel también se juega: ve a <a href={tabLink(game.id, "moviles")}>Móviles</a>.
        </p>
      )}
      <div class="two-columns">
        <div>
          <BatchList
            gameId={game.id}
            strip={SHAPES[game.shape].strip}
            batches={batches}
            options={options}
            fault={fault}
            warnings={specimen.warnings}
            headingRef={batchesHeading}
          />
          <Boundary>
            <NewBatch {...open} onDealt={() => batchesHeading.current?.focus()} />
          </Boundary>
        </div>
        <PrintOptionsForm
          gameId={game.id}
          shape={SHAPES[game.shape]}
          options={options}
          specimen={specimen}
          fault={fault}
        />
      </div>
    </div>
  );
}
