import { useEffect, useRef, useState } from "preact/hooks";
import { Boundary } from "../../shared/boundary";
import { Dialog } from "../../shared/dialog";
import { bingoStatus } from "../held-text";
import { closeDialog } from "../open-dialog";
import { raceResult } from "../seat-text";
import { type Card, isLocked } from "../state/card";
import { cardById } from "../state/store";
import { sync } from "../state/sync";
import { diplomaOf } from "./diploma";
import { DiplomaActions } from "./diploma-actions";
import { NameForm } from "./name-form";
import { nameError, publishName } from "./naming";
import { NewsletterOffer } from "./newsletter-offer";
import { ifReady } from "./pictures";
import "./diploma.css";

const NO_PICTURE = "La imagen no ha podido cargarse. Seguimos intentándolo.";

export function DiplomaDialog({ card, withFanfare }: { card: Card; withFanfare?: boolean }) {
  const { verified, title, nick, picture } = diplomaOf(card);
  const state = picture("landscape");
  const ready = ifReady(state);
  const field = useRef<HTMLInputElement>(null);
  /** The draft that was too long when the player tried to use it. The error goes as soon as they edit it. */
  const [refused, setRefused] = useState<string | null>(null);

  // An older diploma may have been renamed on another device.
  useEffect(() => {
    if (!withFanfare) sync({ pull: card.id });
  }, []);

  function checkName(now: Card) {
    if (!nameError(now) || isLocked(now)) return true;
    setRefused(now.draftNick);
    field.current?.focus();
    return false;
  }

  function saveName() {
    const now = cardById(card.id);
    if (now && checkName(now)) publishName(now);
  }

  return (
    <Dialog
      id="diploma"
      class={withFanfare ? "diploma fanfare" : "diploma"}
      title="¡Bingo!"
      focusTitle
      onClose={closeDialog}
    >
      <p class="notice" id="diploma-group" role="status">
        {raceResult(card)}
      </p>
      <div class="frame">
        {ready ? (
          <img
            id="diploma-picture"
            width={1200}
            height={900}
            src={ready.url}
            alt={`Diploma ${verified ? "" : "sin verificar "}de ${title}${nick && ` para ${nick}`}`}
          />
        ) : (
          <p id="diploma-frame-note">{state === "failed" ? NO_PICTURE : "Expidiendo el diploma…"}</p>
        )}
      </div>
      <p class="diploma-status" id="diploma-status" role="status">
        {bingoStatus(card)}
      </p>
      {!isLocked(card) && (
        <NameForm
          card={card}
          field={field}
          error={refused === card.draftNick || card.nickOverruled ? nameError(card) : ""}
          lacksLetters={ready?.lacksLetters ?? false}
          onSave={saveName}
        />
      )}
      <Boundary>
        <DiplomaActions card={card} checkName={checkName} />
      </Boundary>
      <Boundary>
        {verified && !isLocked(card) && !card.isOwnEvent && <NewsletterOffer card={card} />}
      </Boundary>
    </Dialog>
  );
}
