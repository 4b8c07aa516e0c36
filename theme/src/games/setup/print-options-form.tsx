// The form that chooses how the cards look, under a sample of the result.

import type { Shape } from "../../shared/shapes";
import { type PrintOptions, SHORT_TEXTS, TEXT_LABELS } from "./print-options";
import { editOptions } from "./save-print-options";
import { type Specimen, SpecimenView } from "./specimen";
import { TextField } from "./text-field";

const ON_STRIPS: Record<number, string> = { 1: "1, en letra grande", 6: "6: una tira" };

interface Props {
  gameId: string;
  shape: Shape;
  options: PrintOptions;
  specimen: Specimen;
  fault: string;
}

export function PrintOptionsForm({ gameId, shape, options, specimen, fault }: Props) {
  const most = specimen.mostPerPage;
  const edit = (name: keyof PrintOptions, value: string) => editOptions(gameId, { [name]: value });
  return (
    <form class="sheet" id="print-options" noValidate onSubmit={(event) => event.preventDefault()}>
      <h2>Así quedan</h2>
      <SpecimenView specimen={specimen} />
      <div class="field-row">
        <div class="field">
          <label for="per-page">Cartones por hoja</label>
          <select
            id="per-page"
            aria-describedby="per-page-limit"
            value={options.perPage}
            onInput={(event) => edit("perPage", event.currentTarget.value)}
          >
            {shape.perPage.map((count) => (
              <option key={count} value={count} disabled={count > most}>
                {(shape.strip > 1 && ON_STRIPS[count]) || count}
              </option>
            ))}
          </select>
        </div>
        <div class="field">
          <label for="paper">Papel</label>
          <select
            id="paper"
            value={options.paper}
            onInput={(event) => edit("paper", event.currentTarget.value)}
          >
            <option value="a4">A4</option>
            <option value="letter">Carta</option>
          </select>
        </div>
      </div>
      <p class="hint" id="per-page-limit" role="status">
        {shape.perPage.some((count) => count > most) &&
          `Con estas frases ${most === 1 ? "cabe uno" : `caben ${most}`} por hoja como mucho: con más, no se leerían.`}
      </p>
      <label class="choice">
        <input
          type="checkbox"
          checked={options.qr === "1"}
          onChange={(event) => edit("qr", event.currentTarget.checked ? "1" : "0")}
        />{" "}
        Con QR, para comprobarlos con la cámara
      </label>
      <div class="field">
        <label for="footer">{TEXT_LABELS.footer}</label>
        <textarea
          id="footer"
          rows={2}
          value={options.footer}
          onInput={(event) => edit("footer", event.currentTarget.value)}
        />
      </div>
      <details>
        <summary>Cambiar los demás textos</summary>
        {SHORT_TEXTS.filter((name) => name !== "free" || shape.strip === 1).map((name) => (
          <TextField
            key={name}
            id={`word-${name}`}
            label={TEXT_LABELS[name]}
            value={options[name]}
            onText={(text) => edit(name, text)}
          />
        ))}
      </details>
      <p class="error" id="options-error" role="alert">
        {fault}
      </p>
    </form>
  );
}
