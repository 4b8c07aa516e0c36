// The sample diploma, for whoever has yet to earn one.

import { useState } from "preact/hooks";
import { Dialog } from "../../shared/dialog";
import { closeDialog, openDialog } from "../open-dialog";
import "./diploma.css";

export function SampleDialog() {
  const [isMissing, setMissing] = useState(false);
  return (
    <Dialog id="sample-dialog" class="diploma" title="El premio" focusTitle onClose={closeDialog}>
      <div class="showcase">
        <div class="showcase-lead">
          <div class="frame">
            {isMissing ? (
              <p id="sample-missing">El diploma de muestra necesita conexión. El de verdad, también.</p>
            ) : (
              <img
                id="sample-picture"
                src="/v/muestra/story.png"
                alt="Un diploma de muestra, con su título y su sello"
                onError={() => setMissing(true)}
              />
            )}
          </div>
          <p>
            El tuyo llevará tu nombre, un QR que lo verifica y el título que te ganes: de Resignado Sufridor a
            Sinvergüenza.
          </p>
          <div class="actions">
            <button type="button" class="button primary" onClick={closeDialog}>
              A por él
            </button>
          </div>
        </div>
      </div>
    </Dialog>
  );
}

/** The template's links to the sample lead to the bare picture until this makes them open the dialog. */
export function openSampleFromLinks() {
  function open(event: MouseEvent) {
    if (!(event.target instanceof Element && event.target.closest("a[data-sample]"))) return;
    event.preventDefault();
    openDialog({ name: "sample" });
  }
  addEventListener("click", open);
  return () => removeEventListener("click", open);
}
