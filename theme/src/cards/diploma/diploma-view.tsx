// A diploma on screen. It leads with the upright picture, the name and «Compartir», and has the rest on request.

import { useRef, useState } from "preact/hooks";
import { share, sharesPicture } from "../../shared/share";
import { site } from "../../shared/site";
import { Feedback } from "../feedback";
import { bingoStatus } from "../held-text";
import { raceResult } from "../seat-text";
import { diplomaText } from "../sharing/texts";
import { type Card, isLocked } from "../state/card";
import { cardById } from "../state/store";
import { diplomaOf } from "./diploma";
import { MoreOptions } from "./more-options";
import { NameForm } from "./name-form";
import { nameError, publishName } from "./naming";
import { ifReady } from "./pictures";
import { useWhenReady } from "./when-ready";
import "./diploma.css";

const NO_PICTURE = "La imagen no ha podido cargarse. Seguimos intentándolo.";

export function DiplomaView({ card }: { card: Card }) {
  const diploma = diplomaOf(card);
  const state = diploma.picture("upright");
  const picture = ifReady(state);
  const field = useRef<HTMLInputElement>(null);
  const shareButton = useRef<HTMLButtonElement>(null);
  /** The draft that was too long when the player tried to use it. The error goes as soon as they edit it. */
  const [refused, setRefused] = useState<string | null>(null);
  const [showsMore, setShowsMore] = useState(false);
  const { whenReady, tell, status } = useWhenReady(card, checkName);
  const isVerifiable = diploma.verified || diploma.isBeingSent;
  // With nothing amiss, the picture says all that the status would.
  const isAmiss = isLocked(card) || (!diploma.isBeingSent && (!diploma.verified || diploma.isOutdated));

  function checkName(now: Card) {
    if (!nameError(now) || isLocked(now)) return true;
    setRefused(now.draftNick);
    field.current?.focus();
    return false;
  }

  function saveName() {
    const now = cardById(card.id);
    if (!now || !checkName(now)) return;
    publishName(now);
    // The button that was pressed is about to go.
    if (document.activeElement !== field.current) shareButton.current?.focus();
  }

  const onShare = whenReady({
    needs: sharesPicture() && state !== "failed" ? "upright" : undefined,
    leavesPage: true,
    async run() {
      const caption = diplomaText({ ...diploma, handle: site.handle });
      if (!(await share({ file: picture?.file, caption, tell }))) setShowsMore(true);
    },
  });

  return (
    <div class={isVerifiable ? "showcase" : "showcase drawn-here"}>
      <div class="showcase-lead">
        <p class="notice" id="diploma-group" role="status">
          {raceResult(card)}
        </p>
        <div class="frame">
          {picture ? (
            <img id="diploma-picture" src={picture.url} alt={diploma.description} />
          ) : (
            <p id="diploma-frame-note">{state === "failed" ? NO_PICTURE : "Expidiendo el diploma…"}</p>
          )}
        </div>
        <p class={isAmiss ? "notice" : "unseen"} id="diploma-status" role="status">
          {bingoStatus(card)}
        </p>
        {!isLocked(card) && (
          <NameForm
            card={card}
            field={field}
            error={refused === card.draftNick || card.nickOverruled ? nameError(card) : ""}
            lacksLetters={picture?.lacksLetters ?? false}
            onSave={saveName}
          />
        )}
        <button ref={shareButton} type="button" class="button primary" id="share-picture" onClick={onShare}>
          Compartir
        </button>
      </div>
      <Feedback id="share-status" text={status} />
      <div class="lesser">
        {isVerifiable && (
          <a class="link" id="verification" href={`/v/${card.id}`} onClick={whenReady({})}>
            Ver verificación
          </a>
        )}
        <button
          type="button"
          class="link"
          id="more-options"
          aria-expanded={showsMore}
          onClick={() => setShowsMore(!showsMore)}
        >
          Más opciones
        </button>
      </div>
      {showsMore && <MoreOptions card={card} whenReady={whenReady} onShare={onShare} tell={tell} />}
    </div>
  );
}
