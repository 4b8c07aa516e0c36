// «Administrar el grupo»

import { useSignal } from "@preact/signals";
import { Dialog } from "../../shared/dialog";
import { ErrorText, useSubmit } from "../../shared/form";
import { toast } from "../../shared/toast";
import { NEW_PASSWORD_HINT, PasswordField } from "../fields";
import { offerRace } from "../next-step";
import { MembersDialog } from "./members-dialog";
import { offerToAnnul, offerToClose, offerToDropPassword, passwordReason, setPassword } from "./owner-offers";
import { isOwner, shown, summary } from "./state";

export function OwnerActions() {
  const isListing = useSignal(false);
  const setListing = (value: boolean) => () => {
    isListing.value = value;
  };
  const board = summary.value;
  if (!board || !isOwner.value) return null;
  const { wonAt, joinPolicy } = board;
  const passwordAction = joinPolicy === "open" ? "Poner contraseña" : "Cambiar la contraseña";
  return (
    <section class="sheet" id="owner-actions">
      <h2>Administrar el grupo</h2>
      <div class="actions">
        {/* Once the race is won, the next one is offered at the top of the page. */}
        {!wonAt && <Action label="Otra carrera" take={() => offerRace(shown, board)} />}
        {wonAt && <Action label="Anular la victoria" take={() => offerToAnnul(board, wonAt)} />}
        {board.memberCount > 1 && <Action label="Expulsar o ceder el grupo" take={setListing(true)} />}
        <Action label={passwordAction} take={openPasswordDialog} />
        {joinPolicy === "password" && <Action label="Quitar la contraseña" take={offerToDropPassword} />}
        <Action label="Cerrar el grupo" take={() => offerToClose(board)} />
      </div>
      {isListing.value && <MembersDialog board={board} onClose={setListing(false)} />}
      {passwordReason.value !== null && <PasswordDialog title={passwordAction} />}
    </section>
  );
}

const Action = ({ label, take }: { label: string; take(): unknown }) => (
  <button type="button" class="button" onClick={take}>
    {label}
  </button>
);

function openPasswordDialog() {
  passwordReason.value = "";
}

function closePasswordDialog() {
  passwordReason.value = null;
}

function PasswordDialog({ title }: { title: string }) {
  const password = useSignal("");
  const saving = useSubmit(async () => {
    await setPassword(password.value).finally(shown.refresh);
    closePasswordDialog();
    toast("Contraseña guardada. Los miembros siguen dentro.");
  });
  return (
    <Dialog
      id="password-dialog"
      title={title}
      describedBy="password-reason"
      onClose={closePasswordDialog}
      focusTitle
    >
      <p id="password-reason">
        {passwordReason.value}La que escribas aquí se pedirá a quien entre desde ahora. Los miembros siguen
        dentro.
      </p>
      <form id="password-form" {...saving.form}>
        <PasswordField id="new-password" label="Contraseña nueva" text={password} hint={NEW_PASSWORD_HINT} />
        <ErrorText text={saving.error} />
        <div class="actions">
          <Action label="Dejarlo como está" take={closePasswordDialog} />
          <button type="submit" class="button primary">
            Guardar
          </button>
        </div>
      </form>
    </Dialog>
  );
}
