// The ways to keep a diploma and to show it off.

import { canShareFiles, copy, shareSheet } from "../../shared/clipboard";
import { saveFile } from "../../shared/files";
import { site } from "../../shared/site";
import { Feedback } from "../feedback";
import { closeDialog, openDialog } from "../open-dialog";
import { owner } from "../page-words";
import { openSaveDialog } from "../recovery/save-dialog";
import { blueskyLink, diplomaText, whatsappLink, xLink } from "../sharing/texts";
import type { Card } from "../state/card";
import { diplomaOf } from "./diploma";
import { ifReady } from "./pictures";
import { useWhenReady } from "./when-ready";

export function DiplomaActions({ card, checkName }: { card: Card; checkName(card: Card): boolean }) {
  const { whenReady, tell, status } = useWhenReady(card, checkName);
  const diploma = diplomaOf(card);
  const picture = ifReady(diploma.picture("landscape"));
  const upright = () => ifReady(diploma.picture("upright"))?.file;
  const hasShareSheet = canShareFiles();
  const isVerifiable = diploma.verified || diploma.isBeingSent;
  const caption = (handle?: string) => diplomaText({ ...diploma, handle });
  const { instagram, youtube } = owner();

  // Fetch the upright picture ahead of the tap. With no name yet it would be wasted, as one is likely to follow.
  if (hasShareSheet && picture && diploma.nick) upright();

  const withUpright = (use: (file: File) => void) => () => {
    const file = upright();
    if (file) use(file);
  };
  const sharePicture = whenReady({
    needs: "upright",
    leavesPage: true,
    run: withUpright((file) => shareWithCaption(file, caption(site.handle), tell)),
  });
  const copyAndOpen = (url: string) =>
    whenReady({
      leavesPage: true,
      async run() {
        if (await copy(caption(site.handle))) tell("Texto copiado: pégalo en tu publicación o comentario.");
        open(url, "_blank", "noopener");
      },
    });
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

  return (
    <>
      <div class="actions">
        {hasShareSheet && (
          <button type="button" class="button primary wide" id="share-picture" onClick={sharePicture}>
            Compartir la imagen
          </button>
        )}
        <a
          class={hasShareSheet ? "button" : "button primary"}
          id="download"
          href={picture?.url ?? "#"}
          download={picture?.file.name}
          onClick={whenReady({ needs: "landscape" })}
        >
          Descargar diploma
        </a>
        {isVerifiable && (
          <a class="button" id="verification" href={`/v/${card.id}`} onClick={whenReady({})}>
            Ver verificación
          </a>
        )}
      </div>
      <Feedback id="share-status" text={status} />
      <h3>Presume</h3>
      <div class="actions">
        {prefilled("share-whatsapp", "WhatsApp", whatsappLink(caption()))}
        {prefilled("share-x", "X", xLink(caption(site.x)))}
        {prefilled("share-bluesky", "Bluesky", blueskyLink(caption(site.bluesky)))}
        <a
          class="button"
          id="share-instagram"
          href={instagram}
          onClick={hasShareSheet ? sharePicture : copyAndOpen(instagram)}
        >
          Instagram
        </a>
        {youtube && (
          <a class="button" id="share-youtube" href={youtube} onClick={copyAndOpen(youtube)}>
            YouTube
          </a>
        )}
      </div>
      <div class="lesser">
        {isVerifiable && (
          <button
            type="button"
            class="link"
            id="download-upright"
            onClick={whenReady({ needs: "upright", run: withUpright((file) => saveFile(file, file.name)) })}
          >
            Imagen vertical
          </button>
        )}
        {diploma.verified && (
          <button
            type="button"
            class="link"
            id="save-diploma"
            onClick={() => {
              closeDialog(); // If the link can't be shown, the reason is a toast, which a dialog would cover.
              openSaveDialog(card.id);
            }}
          >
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
    </>
  );
}

/** iOS drops either the text or the file when it is given both, so the text goes by the clipboard. */
async function shareWithCaption(file: File, caption: string, tell: (message: string) => void) {
  const copying = navigator.clipboard?.writeText(caption).then(
    () => tell("Texto copiado: pégalo junto a la imagen."),
    () => tell(`El texto, para copiarlo a mano: ${caption}`),
  );
  if (await shareSheet({ files: [file] })) return;
  await copying;
  tell("No se ha podido abrir el menú de compartir. Descarga la imagen y súbela a mano.");
}
