// «Compartir»: the best that this browser can do with a picture and its caption.

import { canShareFiles, copy, shareSheet } from "./clipboard";
import { saveFile } from "./files";

interface Post {
  /** Without it, the caption goes alone. */
  file?: File;
  caption: string;
  tell(message: string): void;
}

/** Where the share sheet takes only text, the caption goes alone, and its link's preview is the picture. */
export const sharesPicture = () => canShareFiles() || !("share" in navigator);

/**
 * Resolves to whether a share sheet opened. Nothing is awaited before asking for it, because Safari opens one only
 * while it is handling the tap.
 */
export async function share({ file, caption, tell }: Post) {
  if (file && canShareFiles()) {
    // iOS drops either the text or the file when it is given both, so the text goes by the clipboard.
    const copying = navigator.clipboard?.writeText(caption).then(
      () => tell("Texto copiado: pégalo junto a la imagen."),
      () => tell(`El texto, para copiarlo a mano: ${caption}`),
    );
    if (await shareSheet({ files: [file] })) return true;
    await copying;
  } else if (await shareSheet({ text: caption })) return true;

  const copying = copy(caption);
  if (file) saveFile(file, file.name);
  const copied = (await copying) && "Texto copiado: pégalo donde quieras.";
  tell([file && "La imagen va a tus descargas.", copied].filter(Boolean).join(" "));
  return false;
}
