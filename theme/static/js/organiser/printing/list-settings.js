// A game's list, which can be edited until a card or a call depends on it.

import { byId } from "../../ui/dom.js";
import { onSubmit } from "../../ui/form.js";
import { toast } from "../../ui/toast.js";
import { invalid } from "../forms.js";
import * as gameStore from "../state/game-store.js";
import { acting, askServer, scene, showing } from "../state/open-game.js";
import { sync } from "../state/sync.js";
import { listEditor } from "./list-editor.js";
import { proposeGame } from "./new-game.js";

/** @import {Game} from "../../rules/game.js" */
/** @import {Scene} from "../state/open-game.js" */

/** @param {Game} game */
const asText = ({ situations }) => situations.map(({ text }) => text).join("\n");

/** @param {Game} game */
const isFixed = ({ printed, tickets = 0, calls, pastRounds }) =>
  printed + tickets > 0 || [calls, ...pastRounds].some((each) => each.length);

/** @param {Scene} now */
const latestText = ({ game, ledger }) => ledger.listDraft?.text ?? asText(game);

export function startListSettings() {
  const editor = listEditor("edited", question);
  let filledFor = "";

  function question() {
    const now = scene();
    if (!now?.ledger.listDraft || isFixed(now.game)) return null;
    return { title: "", situations: now.ledger.listDraft.text, shape: now.game.shape };
  }

  /** @param {Scene} now */
  function draw(now) {
    byId("list-open").hidden = isFixed(now.game);
    byId("list-fixed").hidden = !isFixed(now.game);
    if (filledFor === now.game.id && editor.box.value === latestText(now)) return;
    filledFor = now.game.id;
    editor.box.value = latestText(now);
    byId("list-error").replaceChildren();
    editor.restart();
  }

  /** @param {Scene} now */
  function keep({ game, ledger }) {
    const text = editor.box.value;
    setDraft(
      game.id,
      text === asText(game) ? undefined : { from: ledger.listDraft?.from ?? asText(game), text },
    );
  }

  async function save() {
    const { game, ledger } = /** @type {Scene} */ (scene());
    const draft = ledger.listDraft;
    if (!draft) return toast("La lista no tiene cambios.");
    await editor.approve();
    await sync(game.id);
    const current = asText(gameStore.get(game.id)?.known ?? game);
    if (current !== draft.from && current !== editor.preview().situations.join("\n")) {
      setDraft(game.id, { ...draft, from: current });
      throw invalid(
        "La lista ha cambiado en otro dispositivo. Si quieres sustituirla por esta, vuelve a pulsar.",
      );
    }
    const { situations } = await askServer(game.id, "PATCH", "", { situations: draft.text });
    if (gameStore.get(game.id)?.listDraft?.text === draft.text) setDraft(game.id, undefined);
    editor.restart();
    toast(`Lista guardada, con ${situations.length} situaciones.`);
  }

  editor.box.addEventListener("input", acting(keep));
  onSubmit(byId("list-settings"), save);
  byId("copy-list").addEventListener("click", acting(copy));
  showing(["ajustes"], draw);
}

/**
 * @param {string} id
 * @param {Scene["ledger"]["listDraft"]} listDraft
 */
const setDraft = (id, listDraft) => gameStore.update(id, (ledger) => ({ ...ledger, listDraft }));

/** @param {Scene} now */
function copy(now) {
  const { title, prizes, printed } = now.game;
  proposeGame({ title, prizes, situations: latestText(now), room: (printed || now.ledger.room)?.toString() });
}
