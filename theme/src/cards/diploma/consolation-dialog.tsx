import { useRef, useState } from "preact/hooks";
import { canShareFiles, shareSheet } from "../../shared/clipboard";
import { Dialog } from "../../shared/dialog";
import { LIMITS } from "../../shared/limits";
import { clean } from "../../shared/text";
import { Feedback } from "../feedback";
import { closeDialog } from "../open-dialog";
import { marked } from "../rules/card";
import { consolationText, whatsappLink } from "../sharing/texts";
import { rememberedNick } from "../state/actions";
import type { Card } from "../state/card";
import { drawConsolation, mentionOf } from "./consolation";
import { ifReady, type Picture, pictureOf } from "./pictures";
import "./diploma.css";

/** An expired card's certificate. The name goes only on the picture, which the browser draws. */
export function ConsolationDialog({ card }: { card: Card }) {
  const [typed, setTyped] = useState(rememberedNick);
  const [status, setStatus] = useState("");
  const name = clean(typed);
  const state = pictureOf({
    key: `consolation ${card.id} ${card.marks} ${name}`,
    fileName: "certificado-bingo.png",
    make: async () => ({ blob: await drawConsolation(card, name) }),
  });
  // The last picture stays while the next is drawn, so that typing doesn't make it blink.
  const latest = useRef<Picture | null>(null);
  latest.current = ifReady(state) ?? latest.current;
  const picture = latest.current;

  async function share(file: File) {
    if (!(await shareSheet({ files: [file] })))
      setStatus("No se ha podido abrir el menú de compartir. Descarga la imagen.");
  }

  return (
    <Dialog id="consolation" class="diploma" title="Tu certificado" focusTitle onClose={closeDialog}>
      <div class="frame upright">
        {picture && (
          <img
            id="consolation-picture"
            width={1080}
            height={1350}
            src={picture.url}
            alt={`Certificado de consolación: ${mentionOf(card)}`}
          />
        )}
      </div>
      <div class="field">
        <label for="consolation-name">Tu nombre en el certificado</label>
        <input
          id="consolation-name"
          autocomplete="nickname"
          placeholder="Opcional. Solo va en la imagen"
          maxlength={2 * LIMITS.nameLength}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      </div>
      {picture && (
        <div class="actions" id="consolation-actions">
          {canShareFiles() && (
            <button
              type="button"
              class="button primary wide"
              id="consolation-share"
              onClick={() => share(picture.file)}
            >
              Compartir el certificado
            </button>
          )}
          <a
            class={canShareFiles() ? "button" : "button primary"}
            id="consolation-download"
            href={picture.url}
            download={picture.file.name}
          >
            Descargar certificado
          </a>
          <a
            class="button"
            id="consolation-whatsapp"
            href={whatsappLink(consolationText(mentionOf(card), marked(card.marks)))}
            target="_blank"
            rel="noopener"
          >
            Contarlo por WhatsApp
          </a>
        </div>
      )}
      <Feedback id="consolation-status" text={status} />
    </Dialog>
  );
}
