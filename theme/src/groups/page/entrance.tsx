// The top of a group's page: its name and terms, and then the way in or the member's own corner.

import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { dropGroupNote, groupNote, isSeatElsewhere } from "../../cards/state/group-notes";
import { ErrorText, useSubmit } from "../../shared/form";
import { clean } from "../../shared/text";
import { cardHint } from "../card-choice";
import { PasswordField, TextField } from "../fields";
import { joinGroup, lastAlias } from "../join";
import { ending, GONE } from "../race-text";
import { Membership } from "./membership";
import { group, isFull, isGone, memberNews, ownCard, shown, standings } from "./state";

export function Entrance() {
  const { id, name, race } = group.value;
  const [card, note] = [ownCard.value, groupNote(id)];
  const isOutside = !card && !isGone.value;
  const farewell = isGone.value ? GONE : note?.ending && ending(note);

  const inside = useRef<HTMLDivElement>(null);
  const timesJoined = useSignal(0);
  useLayoutEffect(() => {
    if (timesJoined.value) inside.current?.focus();
  }, [timesJoined.value]);

  return (
    <section class="sheet">
      <p class="kicker" id="race">
        Grupo de afectados{race > 1 && ` · carrera ${race}`}
      </p>
      <h1 class="group-name">
        <bdi>{name}</bdi>
      </h1>
      {!isGone.value && !(isOutside && isFull.value) && <Terms />}
      <p class="notice" id="news" role="status">
        {card ? memberNews.value : farewell || null}
      </p>
      {isOutside && <WayIn onJoined={() => timesJoined.value++} />}
      {card && (
        <div id="inside" tabindex={-1} ref={inside}>
          <Membership card={card} />
        </div>
      )}
    </section>
  );
}

/** templates/groups/group.html says the same before the script has run. */
function Terms() {
  const { raceWon, joinPolicy, publicBoard } = group.value;
  const goal = raceWon ? (
    <b>Esta carrera ya ha terminado. Si entras, tendrás sitio para la próxima.</b>
  ) : (
    "Gana quien antes complete su cartón de desgracias de cargador."
  );
  return (
    <p id="terms">
      {!ownCard.value && goal}{" "}
      {joinPolicy === "open" ? "Entra cualquiera con el enlace." : "Se entra con contraseña."}{" "}
      {publicBoard ? "El marcador es público." : "El marcador solo lo ven los miembros."}
    </p>
  );
}

/** A member on a device without their card is led to it first, since joining would give them a second seat. */
function WayIn({ onJoined }: { onJoined(): void }) {
  const { id } = group.value;
  if (isSeatElsewhere(groupNote(id)))
    return (
      <div class="actions">
        <a class="button primary" href="/#recuperar">
          Traer mi cartón
        </a>
        <button type="button" class="button" onClick={() => dropGroupNote(id)}>
          Entrar como alguien nuevo
        </button>
      </div>
    );
  return (
    <>
      {isFull.value ? <Full /> : <JoinForm onJoined={onJoined} />}
      <p class="hint" id="been-here">
        ¿Ya eres del grupo? <a href="/#recuperar">Recupera tu cartón</a> y sigues en tu sitio.
      </p>
    </>
  );
}

const Full = () => (
  <>
    <p class="notice" id="full">
      El grupo está completo: no queda ningún sitio libre.
    </p>
    <div class="actions">
      <a class="button primary" href="/">
        Jugar por mi cuenta
      </a>
    </div>
  </>
);

function JoinForm({ onJoined }: { onJoined(): void }) {
  const { id, joinPolicy } = group.value;
  const alias = useSignal(groupNote(id)?.alias ?? lastAlias());
  const password = useSignal("");
  const joining = useSubmit(async () => {
    // A refusal may come of a new password, or of a group that has filled up, so the page reads it again.
    const form = { alias: alias.value, password: password.value || undefined };
    if (await joinGroup(group.value, form).finally(shown.refresh)) onJoined();
  });
  const typed = clean(alias.value).toLowerCase();
  const namesake = standings.value?.members.find((member) => member.alias.toLowerCase() === typed);
  const warning = namesake
    ? `Ya hay alguien que se llama «${namesake.alias}». Si entras así, saldrás con un número detrás.`
    : null;
  return (
    <form id="join" {...joining.form}>
      <TextField
        id="alias"
        label="Tu alias en el marcador"
        text={alias}
        autocomplete="nickname"
        hintId="alias-taken"
        hint={warning}
      />
      {joinPolicy === "password" && (
        <PasswordField id="password" label="Contraseña del grupo" text={password} />
      )}
      <ErrorText text={joining.error} />
      <div class="actions">
        <button type="submit" class="button primary">
          Unirme
        </button>
      </div>
      <p class="hint" id="join-hint">
        {cardHint(group.value)}
      </p>
    </form>
  );
}
