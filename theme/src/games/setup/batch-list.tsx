// The cards that are ready, with the links that print them.

import { useSignal } from "@preact/signals";
import type { Ref } from "preact";
import { counted } from "../../shared/text";
import { PRINTS_PAGES_WELL } from "../sheets/browsers";
import type { Batch } from "../state/held-cards";
import { wholeNumber } from "./numbers";
import { type PrintOptions, toQuery } from "./print-options";
import { TextField } from "./text-field";

interface Props {
  gameId: string;
  /** How many cards a strip has, or 1. */
  strip: number;
  batches: Batch[];
  options: PrintOptions;
  /** Why the options can't be printed, or nothing. */
  fault: string;
  warnings: string[];
  headingRef: Ref<HTMLHeadingElement>;
}

export function BatchList({ gameId, strip, batches, options, fault, warnings, headingRef }: Props) {
  const [isReprint, from, to] = [useSignal(false), useSignal(""), useSignal("")];
  const bound = (typed: string, otherwise: number) =>
    isReprint.value && typed.trim() ? wholeNumber(typed) : otherwise;
  const [lowest, highest] = [bound(from.value, 1), bound(to.value, Number.POSITIVE_INFINITY)];
  const rows = batches.flatMap((batch) => {
    const serials = [...batch.cards.keys()].filter((serial) => lowest <= serial && serial <= highest);
    return serials.length ? (
      <BatchRow key={batch.first} batch={batch} serials={serials} strip={strip} options={options} />
    ) : (
      []
    );
  });
  const complaint = fault || (rows.length ? "" : "En ese tramo no hay ningún cartón.");
  return (
    <section class="sheet" id="batches" hidden={!batches.length}>
      <h2 ref={headingRef} id="batches-title" tabIndex={-1}>
        Listos para imprimir
      </h2>
      <div id="print-warnings" role="status">
        {warnings.map((warning) => (
          <p key={warning} class="notice">
            {warning}
          </p>
        ))}
      </div>
      <ul class="ledger" id="batch-list">
        {complaint ? <li class="error">{complaint}</li> : rows}
      </ul>
      <details id="reprint" onToggle={(event) => (isReprint.value = event.currentTarget.open)}>
        <summary>Reimprimir solo un tramo</summary>
        <div class="field-row">
          <TextField
            id="from"
            label="Del cartón"
            inputMode="numeric"
            value={from.value}
            onText={(text) => (from.value = text)}
          />
          <TextField
            id="to"
            label="Al cartón"
            inputMode="numeric"
            value={to.value}
            onText={(text) => (to.value = text)}
          />
        </div>
      </details>
      <p>
        <a id="callers-list" href={`/p/${gameId}/lista`} target="_blank" rel="noopener">
          Lista para cantar
        </a>
        , por si falla hasta la luz.
      </p>
    </section>
  );
}

/** A page never mixes strips. */
function sheetsFor(serials: number[], perPage: number, strip: number): number {
  const runs = new Map<number, number>();
  for (const serial of serials) {
    const run = strip > 1 ? Math.ceil(serial / strip) : 0;
    runs.set(run, (runs.get(run) ?? 0) + 1);
  }
  return [...runs.values()].reduce((sheets, cards) => sheets + Math.ceil(cards / perPage), 0);
}

function BatchRow({
  batch,
  serials,
  strip,
  options,
}: Pick<Props, "strip" | "options"> & { batch: Batch; serials: number[] }) {
  const [first, last] = [Math.min(...serials), Math.max(...serials)];
  const name = first === last ? `Cartón ${first}` : `Del ${first} al ${last}`;
  const sheets = counted(sheetsFor(serials, Number(options.perPage), strip), "hoja", "hojas");
  const gaps = serials.length <= last - first ? ". Se saltan los números que repetirían un cartón." : "";
  const page = { label: "Imprimir", url: batch.htmlUrl };
  const pdf = { label: "PDF", url: batch.pdfUrl };
  return (
    <li class="entry">
      <div>
        <b>{name}</b>
        <div class="hint">{`${counted(serials.length, "cartón", "cartones")} en ${sheets}${gaps}`}</div>
      </div>
      {(PRINTS_PAGES_WELL ? [page, pdf] : [pdf, page]).map(({ label, url }, index) => (
        <a
          key={label}
          class={index ? "button" : "button primary"}
          href={`${url}&${toQuery(options)}&from=${first}&to=${last}`}
          target="_blank"
          aria-label={`${label}: ${name}`}
          rel="noopener"
        >
          {label}
        </a>
      ))}
    </li>
  );
}
