import { useRef, useState } from "preact/hooks";
import { Dialog } from "../../shared/dialog";
import { LIMITS } from "../../shared/limits";
import { share } from "../../shared/share";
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

  const caption = consolationText(mentionOf(card), marked(card.marks));

  return (
    <Dialog id="consolation" class="diploma" title="Tu certificado" focusTitle onClose={closeDialog}>
      <div class="showcase drawn-here">
        <div class="showcase-lead">
          <div class="frame">
            {picture && (
              <img
                id="consolation-picture"
                src={picture.url}
                alt={`Certificado de consolación: ${mentionOf(card)}`}
              />
            )}
          </div>
          <label for="consolation-name" class="unseen">
            Tu nombre en el certificado
          </label>
          <input
            id="consolation-name"
            autocomplete="nickname"
            placeholder="Tu nombre (opcional)"
            aria-describedby="consolation-hint"
            maxlength={2 * LIMITS.nameLength}
            value={typed}
            onInput={(event) => setTyped(event.currentTarget.value)}
          />
          <div class="under-name">
            <p class="hint" id="consolation-hint">
              Solo va en la imagen.
            </p>
          </div>
          <button
            type="button"
            class="button primary"
            id="consolation-share"
            onClick={() => share({ file: picture?.file, caption, tell: setStatus })}
          >
            Compartir
          </button>
        </div>
        <Feedback id="consolation-status" text={status} />
        <div class="lesser">
          <a class="link" id="consolation-download" href={picture?.url} download={picture?.file.name}>
            Descargar certificado
          </a>
          <a
            class="link"
            id="consolation-whatsapp"
            href={whatsappLink(caption)}
            target="_blank"
            rel="noopener"
          >
            Contarlo por WhatsApp
          </a>
        </div>
      </div>
    </Dialog>
  );
}
