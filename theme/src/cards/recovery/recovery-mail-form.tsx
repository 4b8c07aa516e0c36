import { useRef, useState } from "preact/hooks";
import { request } from "../../shared/api";
import { ErrorText, useSubmit } from "../../shared/form";
import { Feedback } from "../feedback";
import { MAIL_TEXTS, useMailDelivery } from "./mail";
import { PrivacyNotice } from "./privacy-notice";

/** Asks for the recovery mail, or says that this site sends none. */
export function RecoveryMailForm({ label }: { label: string }) {
  const hasMail = useMailDelivery() !== "none";
  const field = useRef<HTMLInputElement>(null);
  const [status, setStatus] = useState("");
  const { form, error } = useSubmit(async () => {
    setStatus("");
    const body = { email: field.current?.value ?? "" };
    setStatus(MAIL_TEXTS[(await request("POST", "/api/recover", { body })).delivery].asked);
  });
  return (
    <>
      {hasMail && (
        <form id="recover-form" novalidate {...form}>
          <label for="recover-email">{label}</label>
          <div class="inline-field">
            <input ref={field} id="recover-email" type="email" autocomplete="email" />
            <button type="submit" class="button">
              Pedir enlace
            </button>
          </div>
          <ErrorText text={error} />
        </form>
      )}
      <Feedback id="recover-status" text={hasMail ? status : MAIL_TEXTS.none.asked} />
      {hasMail && <PrivacyNotice />}
    </>
  );
}
