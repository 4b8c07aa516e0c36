import { useEffect, useState } from "preact/hooks";
import { download, explain } from "../shared/api";
import { canShareFiles, copy } from "../shared/clipboard";
import { Dialog } from "../shared/dialog";
import { saveFile } from "../shared/files";
import { share } from "../shared/share";
import { site } from "../shared/site";
import { monthName, percent, type Trouble } from "./figures";
import { pagePath, picturePath } from "./showing";

interface Props {
  /** As in the address. */
  month: string;
  /** The month that the figures are of. */
  name: string;
  worst: Trouble;
}

export function Share(props: Props) {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="button primary" onClick={() => setOpen(true)}>
        Compartir
      </button>
      {isOpen && (
        <Dialog id="share-barometer" title="Para que conste" onClose={() => setOpen(false)}>
          <Picture {...props} />
        </Dialog>
      )}
    </>
  );
}

/** The picture is fetched beforehand, since a share sheet opens only straight after a tap. */
function Picture({ month, name, worst }: Props) {
  const [picture, setPicture] = useState<{ file: File; url: string } | null>(null);
  const [failure, setFailure] = useState("");
  const [isCopied, setCopied] = useState(false);
  const [status, tell] = useState("");

  async function fetchPicture() {
    setFailure("");
    try {
      const file = new File([await download(picturePath(month))], `barometro-${name}.png`, {
        type: "image/png",
      });
      setPicture({ file, url: URL.createObjectURL(file) });
    } catch (error) {
      setFailure(explain(error));
    }
  }
  useEffect(() => void fetchPicture(), []);
  useEffect(() => () => picture && URL.revokeObjectURL(picture.url), [picture]);

  const words = `${monthName(name)} en los cargadores. En cabeza, con un ${percent(worst)}\u00a0%: ${worst.text}`;
  const link = site.url + pagePath(month);
  const save = () => picture && saveFile(picture.file, picture.file.name);
  const post = () => share({ file: picture?.file, caption: `${words}\n${link}`, tell });

  return (
    <>
      <div class="barometer-picture" role="status">
        {picture ? (
          <img src={picture.url} alt={words} width={1200} height={630} />
        ) : (
          <p>
            {failure || "Calibrando el aparato…"}{" "}
            {failure && (
              <button type="button" class="link" onClick={fetchPicture}>
                Volver a pedir la imagen
              </button>
            )}
          </p>
        )}
      </div>
      <div class="actions">
        {canShareFiles() && (
          <button type="button" class="button primary" disabled={!picture} onClick={post}>
            Compartir la imagen
          </button>
        )}
        <button
          type="button"
          class={canShareFiles() ? "button" : "button primary"}
          disabled={!picture}
          onClick={save}
        >
          Descargar
        </button>
        <button
          type="button"
          class="button"
          aria-live="polite"
          onClick={async () => setCopied(await copy(link))}
        >
          {isCopied ? "Enlace copiado" : "Copiar el enlace"}
        </button>
      </div>
      <p class="notice" role="status">
        {status}
      </p>
    </>
  );
}
