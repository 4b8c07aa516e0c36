import { createRef } from "preact";
import { ask } from "./ask";

/** Copies the text or, where the browser won't, shows it to be copied by hand. Resolves to whether it copied. */
export async function copy(text: string) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const box = createRef<HTMLTextAreaElement>();
    const body = (
      <>
        <p>Este navegador no nos deja copiar. Aquí lo tienes, ya seleccionado:</p>
        <textarea ref={box} class="field" readonly rows={5} aria-label="Texto para copiar" value={text} />
      </>
    );
    const closed = ask({ title: "Cópialo a mano", body, choices: {}, cancel: "Hecho" });
    box.current?.focus();
    box.current?.select();
    await closed;
    return false;
  }
}

/** Opens the device's share sheet. False if there is none, or it won't take this. Closing it counts as done. */
export async function shareSheet(data: ShareData) {
  if (!navigator.share || (data.files && !navigator.canShare?.(data))) return false;
  try {
    await navigator.share(data);
    return true;
  } catch (error) {
    return error instanceof DOMException && error.name === "AbortError";
  }
}

export const canShareFiles = () =>
  Boolean(navigator.canShare?.({ files: [new File([], "imagen.png", { type: "image/png" })] }));
