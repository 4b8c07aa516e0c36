// Opening a file that the organiser picks or drops. The server turns its bytes into text.

import { explain, request, type Schemas } from "../../shared/api";
import { LIMITS } from "../../shared/limits";

/** The file as text, with notes on what that leaves out, or why it can't be used. */
export async function readListFile(file: File): Promise<Schemas["FileView"] | { refusal: string }> {
  const name = `«${file.name}»`;
  if (file.size > LIMITS.listFileBytes)
    return {
      refusal: `${name} pasa de ${LIMITS.listFileBytes / 2 ** 20} MB. Ábrelo y copia solo las frases.`,
    };
  // It is read first, because sending a folder or a locked file fails just as a lost connection does.
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes?.byteLength) return { refusal: `${name} está vacío o no se deja leer.` };
  try {
    const body = new Blob([bytes], { type: "application/octet-stream" }); // AWS would take text/csv for UTF-8.
    const reply = await request("POST", "/api/lists/file", { body });
    return reply.file?.text.trim()
      ? reply.file
      : { refusal: `No se ha podido usar ${name}. ${reply.problem}` };
  } catch (error) {
    return { refusal: `No se ha podido abrir ${name}. ${explain(error)}` };
  }
}
