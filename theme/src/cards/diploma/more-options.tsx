// What a diploma offers besides «Compartir»: each network, the files, its private link and the newsletter.

import { useLayoutEffect, useRef } from "preact/hooks";
import { Boundary } from "../../shared/boundary";
import { canShareFiles, copy } from "../../shared/clipboard";
import { site } from "../../shared/site";
import { closeDialog, openDialog } from "../open-dialog";
import { owner } from "../page-words";
import { openSaveDialog } from "../recovery/save-dialog";
import { blueskyLink, diplomaText, whatsappLink, xLink } from "../sharing/texts";
import { type Card, isLocked } from "../state/card";
import { diplomaOf, type Layout } from "./diploma";
import { NewsletterOffer } from "./newsletter-offer";
import { ifReady } from "./pictures";
import type { WhenReady } from "./when-ready";

interface Props {
  card: Card;
  whenReady: WhenReady;
  /** The click handler of «Compartir». */
  onShare: ReturnType<WhenReady>;
  tell(message: string): void;
}

export function MoreOptions(props: Props) {
  const { card } = props;
  const { verified } = diplomaOf(card);
  const networks = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => networks.current?.scrollIntoView({ block: "center" }), []);

  function openPrivateLink() {
    closeDialog(); // If the link can't be shown, the reason is a toast, which a dialog would cover.
    openSaveDialog(card.id);
  }

  return (
    <div id="diploma-more">
      <div class="actions networks" ref={networks}>
        <Networks {...props} />
      </div>
      <Downloads {...props} />
      <div class="lesser">
        {verified && (
          <button type="button" class="link" id="save-diploma" onClick={openPrivateLink}>
            Enlace privado
          </button>
        )}
        <button
          type="button"
          class="link"
          id="erase-diploma"
          onClick={() => openDialog({ name: "erase", cardId: card.id })}
        >
          Borrar mi nombre
        </button>
      </div>
      <Boundary>
        {verified && !isLocked(card) && !card.isOwnEvent && <NewsletterOffer card={card} />}
      </Boundary>
    </div>
  );
}

function Networks({ card, whenReady, onShare, tell }: Props) {
  const caption = (handle?: string) => diplomaText({ ...diplomaOf(card), handle });
  const { instagram, youtube } = owner();
  const prefilled = (id: string, name: string, href: string) => (
    <a
      class="button"
      id={id}
      href={href}
      target="_blank"
      rel="noopener"
      onClick={whenReady({ leavesPage: true })}
    >
      {name}
    </a>
  );
  const copyAndOpen = (url: string) =>
    whenReady({
      leavesPage: true,
      async run() {
        if (await copy(caption(site.handle))) tell("Texto copiado: pégalo en tu publicación o comentario.");
        open(url, "_blank", "noopener");
      },
    });

  return (
    <>
      {prefilled("share-whatsapp", "WhatsApp", whatsappLink(caption()))}
      {prefilled("share-x", "X", xLink(caption(site.x)))}
      {prefilled("share-bluesky", "Bluesky", blueskyLink(caption(site.bluesky)))}
      {/* These two lead to the site's owner, who has no part in an organiser's own game. */}
      {!card.isOwnEvent && (
        <a
          class="button"
          id="share-instagram"
          href={instagram}
          onClick={canShareFiles() ? onShare : copyAndOpen(instagram)}
        >
          Instagram
        </a>
      )}
      {!card.isOwnEvent && youtube && (
        <a class="button" id="share-youtube" href={youtube} onClick={copyAndOpen(youtube)}>
          YouTube
        </a>
      )}
    </>
  );
}

function Downloads({ card, whenReady }: Props) {
  const { verified, isBeingSent, description, picture } = diplomaOf(card);
  const download = (id: string, name: string, layout: Layout) => {
    const ready = ifReady(picture(layout));
    return (
      <a
        class="button"
        id={id}
        href={ready?.url ?? "#"}
        download={ready?.file.name}
        onClick={whenReady({ needs: layout })}
      >
        {name}
      </a>
    );
  };
  const hasBoth = verified || isBeingSent;
  const landscape = ifReady(picture("landscape"));
  return (
    <>
      {hasBoth && (
        <div class="landscape">
          {landscape && <img src={landscape.url} alt={`${description}, apaisado`} />}
        </div>
      )}
      <div class="actions">
        {download("download", "Descargar diploma", "landscape")}
        {hasBoth && download("download-upright", "Imagen vertical", "upright")}
      </div>
    </>
  );
}
