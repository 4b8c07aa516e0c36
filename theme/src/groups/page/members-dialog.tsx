// Where the owner finds members by alias, to remove many at once or to hand the group to one.

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Summary } from "../../cards/state/group-notes";
import { request, type Schemas } from "../../shared/api";
import { Dialog } from "../../shared/dialog";
import { ErrorText, useSubmit } from "../../shared/form";
import { counted } from "../../shared/text";
import { actingCard } from "../seats";
import { score } from "../standings-row";
import { offerToHandOver, offerToRemove } from "./owner-offers";
import { shown } from "./state";

export function MembersDialog({ board, onClose }: { board: Summary; onClose(): void }) {
  const typed = useSignal("");
  const found = useSignal<Schemas["FoundMembers"] | null>(null);
  const ticked = useSignal<string[]>([]);
  const search = useSubmit(async () => {
    const { id, secret } = await actingCard(shown.groupId);
    const alias = encodeURIComponent(typed.value);
    found.value = await request("GET", `/api/groups/${shown.groupId}/members?card=${id}&alias=${alias}`, {
      secret,
    });
    ticked.value = [];
  });
  useEffect(() => void search.run(), []);

  const others = found.value?.members.filter(({ isOwner }) => !isOwner) ?? [];
  const chosen = others.filter(({ memberId }) => ticked.value.includes(memberId));
  const tick = (memberIds: string[], isOn: boolean) => {
    const rest = ticked.value.filter((each) => !memberIds.includes(each));
    ticked.value = isOn ? [...rest, ...memberIds] : rest;
  };

  return (
    <Dialog id="members-dialog" title="Expulsar o ceder el grupo" onClose={onClose} focusTitle>
      <form id="member-finder" {...search.form}>
        <div class="field">
          <label for="sought-alias">Buscar por alias</label>
          <input
            id="sought-alias"
            type="search"
            autocomplete="off"
            value={typed.value}
            onInput={(event) => {
              typed.value = event.currentTarget.value;
            }}
          />
        </div>
        <button type="submit" class="button">
          Buscar
        </button>
      </form>
      <ErrorText text={search.error} />
      <p class="hint" id="found-count" role="status">
        {found.value && countText(found.value, others.length)}
      </p>
      {others.length > 1 && (
        <label class="choice">
          <input
            type="checkbox"
            checked={chosen.length === others.length}
            onChange={(event) =>
              tick(
                others.map(({ memberId }) => memberId),
                event.currentTarget.checked,
              )
            }
          />{" "}
          <b>Marcar los {others.length}</b>
        </label>
      )}
      <div id="found-members">
        {others.map((member) => (
          <label key={member.memberId} class="choice">
            <input
              type="checkbox"
              checked={chosen.includes(member)}
              onChange={(event) => tick([member.memberId], event.currentTarget.checked)}
            />{" "}
            <span>
              <bdi>{member.shownAs}</bdi> <small>{score(member, board.race)}</small>
            </span>
          </label>
        ))}
      </div>
      <div class="actions">
        <button
          type="button"
          class="button"
          disabled={chosen.length !== 1}
          onClick={async () => (await offerToHandOver(chosen[0])) && onClose()}
        >
          Cederle el grupo
        </button>
        <button
          type="button"
          class="button primary"
          disabled={chosen.length === 0}
          onClick={async () => (await offerToRemove(board, chosen)) && search.run()}
        >
          {chosen.length > 1 ? `Expulsar a ${chosen.length}` : "Expulsar"}
        </button>
      </div>
    </Dialog>
  );
}

function countText({ count, members }: Schemas["FoundMembers"], listed: number) {
  if (listed === 0) return "Nadie más se llama así.";
  if (count > members.length) return `Hay ${count}. Estos son los ${listed} últimos en entrar.`;
  return `${counted(listed, "miembro", "miembros")}${listed > 1 ? ", del más nuevo al más antiguo" : ""}.`;
}
