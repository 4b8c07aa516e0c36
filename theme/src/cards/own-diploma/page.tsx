import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { DiplomaView } from "../diploma/diploma-view";
import { queueLink, waitingLinks } from "../state/links";
import { cardById } from "../state/store";
import { isBehind } from "../state/sync";
import "./page.css";

const cardId = signal<string | null>(null);

/** The address names the diploma. If it has the secret too, that leaves the address bar at once. */
export function followAddress() {
  function read() {
    const { hash, pathname } = location;
    cardId.value = new URLSearchParams(hash.slice(1)).get("card");
    if (queueLink(hash)) history.replaceState(history.state, "", `${pathname}#card=${cardId.value}`);
  }
  read();
  addEventListener("hashchange", read);
}

export function OwnDiploma() {
  const card = cardById(cardId.value);
  const title = card?.eventTitle;
  useEffect(() => {
    if (title) document.title = title;
  }, [title]);

  return (
    <>
      <h1 dir="auto">{title ?? "Tu diploma"}</h1>
      {card?.sungMarks ? <DiplomaView key={card.id} card={card} /> : <p role="status">{whyMissing()}</p>}
    </>
  );
}

function whyMissing() {
  if (waitingLinks().length === 0)
    return "Este navegador no tiene ese diploma. Ábrelo con su enlace privado, que te da quien organizó la partida.";
  return isBehind() ? "Sin conexión: abriremos tu diploma en cuanto vuelva." : "Abriendo tu diploma…";
}
