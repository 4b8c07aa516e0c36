// Who is playing on a phone, and what to do about a name or a ticket that shouldn't be there.

import { useComputed, useSignal } from "@preact/signals";
import { explain } from "../../shared/api";
import { toast } from "../../shared/toast";
import { confirmErasing } from "../checking/erase-name";
import type { Ticket } from "../rules/game";
import { withThousands } from "../setup/numbers";
import { isHelper } from "../state/desk";
import { askServer } from "../state/sync";
import { byArrival, timeOfDay, voidTicket } from "./voiding";

const ROWS_AT_ONCE = 300;

const folded = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();

const matches = ({ serial, name, takenAt }: Ticket, sought: string) =>
  String(serial) === sought ||
  folded(name ?? "").includes(sought) ||
  (sought.includes(":") && takenAt && timeOfDay(takenAt).startsWith(sought.replace(/^0(?=\d)/, "")));

interface Props {
  gameId: string;
  round: number;
  tickets: ReadonlyMap<number, Ticket>;
}

/** A ball changes none of its props, and a component with signals is drawn again only when they or its props change. */
export function GuestList({ gameId, round, tickets }: Props) {
  const [typed, shown] = [useSignal(""), useSignal(ROWS_AT_ONCE)];
  const sought = useComputed(() => folded(typed.value)).value;
  // In order of arrival, so that no row moves under a finger while the room fills.
  const all = [...tickets.values()].sort(byArrival);
  const found = all
    .map((ticket, index) => ({ ticket, later: all.length - index - 1 }))
    .filter(({ ticket }) => !sought || matches(ticket, sought));
  const more = found.length - shown.value;
  return (
    <section class="sheet" id="guests" hidden={!tickets.size}>
      <h2>Quién juega</h2>
      {!isHelper.value && (
        <p class="hint">
          Por orden de llegada. Si se cuela una avalancha, pulsa «Anular» en el primero y podrás anular
          también los posteriores.
        </p>
      )}
      <label class="unseen" for="guest-search">
        Buscar por nombre, número de cartón u hora
      </label>
      <input
        id="guest-search"
        type="search"
        placeholder="Nombre, cartón u hora (21:05)"
        autocomplete="off"
        value={typed.value}
        onInput={(event) => (typed.value = event.currentTarget.value)}
      />
      <ul class="ledger" id="guest-list">
        {found.slice(0, shown.value).map((row) => (
          <Guest key={row.ticket.serial} gameId={gameId} round={round} {...row} />
        ))}
      </ul>
      {!found.length && <p class="hint">No hay nadie así.</p>}
      {more > 0 && (
        <button class="button" id="guests-more" type="button" onClick={() => (shown.value *= 2)}>
          Ver más: quedan {withThousands(more)}
        </button>
      )}
    </section>
  );
}

function Guest({ gameId, round, ticket, later }: Omit<Props, "tickets"> & { ticket: Ticket; later: number }) {
  const { serial, name, fromRound, takenAt } = ticket;
  const facts = [
    `Cartón ${serial}`,
    takenAt && `a las ${timeOfDay(takenAt)}`,
    fromRound > round && `desde la ronda ${fromRound}`,
  ];
  const action = (label: string, act: () => Promise<void>) => (
    <button
      class="link"
      type="button"
      aria-label={`${label}: cartón ${serial}`}
      onClick={() => act().catch((error) => toast(explain(error)))}
    >
      {label}
    </button>
  );
  return (
    <li class="entry">
      <div>
        <b>
          <bdi>{name ?? "Sin nombre"}</bdi>
        </b>
        <div class="hint">{facts.filter(Boolean).join(", ")}</div>
      </div>
      {name && action("Borrar nombre", () => eraseName(gameId, serial, name))}
      {!isHelper.value && action("Anular", () => voidTicket(gameId, ticket, later))}
    </li>
  );
}

async function eraseName(gameId: string, serial: number, name: string) {
  if (await confirmErasing(serial, name))
    await askServer(gameId, "PATCH", `/tickets/${serial}`, { name: null });
}
