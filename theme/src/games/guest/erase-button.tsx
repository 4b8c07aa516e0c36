import { explain } from "../../shared/api";
import { ask } from "../../shared/ask";
import { toast } from "../../shared/toast";
import { visit } from "./store";
import { eraseName, voidTicket } from "./ticket";
import { holderName } from "./visit";

export const EraseButton = () => (
  <p class="centred">
    <button type="button" class="link" id="erase" onClick={offerToErase}>
      Borrar mi nombre o anular el cartón
    </button>
  </p>
);

async function offerToErase() {
  const hasName = holderName(visit()) !== "";
  const body = [
    hasName && "Sin nombre, el cartón sigue jugando.",
    "Anulado, el cartón pierde tu nombre y los premios sin entregar, y no se recupera.",
    visit().diplomas.length > 0 && "El nombre de un diploma se quita desde el propio diploma.",
  ];
  const choice = await ask<"name" | "ticket">({
    title: "¿Qué borramos?",
    body: body.filter(Boolean).join(" "),
    choices: { ...(hasName && { name: "Borrar mi nombre" }), ticket: "Anular mi cartón" },
    cancel: "Nada",
  });
  if (choice === "ticket") await voidTicket().catch((error) => toast(explain(error)));
  if (choice !== "name") return;
  await eraseName();
  if (visit().pending.length > 0)
    toast(
      "El servidor no responde, y aún tiene tu nombre. Lo seguiremos intentando mientras tengas abierta esta página.",
    );
  else if (visit().ticket) toast("Nombre borrado. Sigues jugando.");
}
