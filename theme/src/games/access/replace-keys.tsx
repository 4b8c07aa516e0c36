// Replacing both keys, for when a link has reached the wrong hands.

import { ask } from "../../shared/ask";
import { randomId } from "../../shared/queue";
import { toast } from "../../shared/toast";
import { type Desk, tabLink } from "../state/desk";
import { editGame, savedGame } from "../state/saved-games";
import { sync } from "../state/sync";

/** Shown in place of a key, which may have stopped working already. */
export const KeysInDoubt = () => (
  <p class="notice narrow" id="keys-in-doubt" role="status">
    Cambiando las llaves: falta la respuesta del servidor. Se vuelve a intentar solo. Hasta entonces no quites
    la partida de este dispositivo, que es el único que puede recoger las nuevas.
  </p>
);

export const ReplaceKeys = ({ game }: Desk) => (
  <p class="hint screen-only">
    ¿Ha llegado un enlace a quien no debía?{" "}
    <button class="link" id="replace-keys" type="button" onClick={() => replaceKeys(game.id)}>
      Cambiar las llaves
    </button>
  </p>
);

async function replaceKeys(gameId: string) {
  const isSure = await ask({
    title: "¿Cambiar las llaves?",
    body: "Tu enlace y el de los ayudantes dejan de valer, y los demás dispositivos tendrán que abrir los nuevos. Los cartones, en papel y en el móvil, siguen valiendo.",
    choices: { yes: "Cambiarlas" },
    cancel: "Dejarlas",
  });
  if (!isSure) return;
  const before = savedGame(gameId)?.secret;
  // It is stored first: if the reply is lost, only the same id can fetch the new keys.
  const requestId = randomId() + randomId();
  editGame(gameId, (saved) => ({ ...saved, keyRequest: saved.keyRequest ?? requestId }));
  location.hash = tabLink(gameId, "llave");
  await sync(gameId);
  if (savedGame(gameId)?.secret !== before) toast("Llaves cambiadas. Guarda esta hoja y tira la anterior.");
}
