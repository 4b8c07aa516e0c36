import { copy } from "../../shared/clipboard";
import { toast } from "../../shared/toast";

export function CopyLink({ id, link, look = "link" }: { id: string; link: string; look?: string }) {
  async function copyLink() {
    if (await copy(link)) toast("Enlace copiado.");
  }
  return (
    <button class={look} id={id} type="button" onClick={copyLink}>
      Copiar el enlace
    </button>
  );
}
