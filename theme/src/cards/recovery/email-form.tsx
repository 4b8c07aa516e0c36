import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { ErrorText } from "../../shared/form";
import { Feedback } from "../feedback";
import { owner } from "../page-words";
import type { Card } from "../state/card";
import { PrivacyNotice } from "./privacy-notice";
import {
  emailFormFor,
  emailOutcome,
  forgetEmailOutcome,
  isForShownForm,
  type Saved,
  saveEmail,
} from "./saving-email";
import "./recovery.css";

interface Props {
  id: string;
  class?: string;
  card: Card;
  fieldId: string;
  label: string;
  action: string;
  /** The form is the newsletter's, so it asks for the box to be ticked. */
  onlyToSubscribe?: boolean;
  /** An introduction. */
  children: ComponentChildren;
}

/** Links an email to a card and, if the box is ticked, subscribes it to the newsletter. */
export function EmailForm({ id, card, fieldId, label, action, onlyToSubscribe, ...props }: Props) {
  const field = useRef<HTMLInputElement>(null);
  const box = useRef<HTMLInputElement>(null);
  /** What this form last saved. Sending it again corrects that. */
  const saved = useRef<Saved | null>(null);
  const outcome = emailOutcome.value;
  const here = outcome && isForShownForm(outcome) ? outcome : null;

  useLayoutEffect(() => {
    forgetEmailOutcome();
    emailFormFor.value = card.id;
    return () => {
      forgetEmailOutcome();
      emailFormFor.value = null;
    };
  }, [card.id]);

  async function submit(event: Event) {
    event.preventDefault();
    if (!field.current || emailOutcome.value?.stage === "pending") return;
    const newsletter = box.current?.checked ?? false;
    if (onlyToSubscribe && !newsletter && !saved.current?.isLinked)
      emailOutcome.value = { cardId: card.id, stage: "failed", message: "Para apuntarte, marca la casilla." };
    else {
      const wish = { email: field.current.value.trim(), newsletter, onlyToSubscribe };
      saved.current = await saveEmail(card.id, wish, saved.current);
    }
  }

  return (
    <form id={id} class={props.class} novalidate aria-busy={outcome?.stage === "pending"} onSubmit={submit}>
      {props.children}
      <div class="field">
        <label for={fieldId}>{label}</label>
        <input ref={field} id={fieldId} type="email" autocomplete="email" />
      </div>
      {/* The site's newsletter has nothing to do with an organiser's own game. */}
      {!card.isOwnEvent && (
        <label class="choice small-print">
          <input ref={box} type="checkbox" /> <span>{owner().consent}</span>
        </label>
      )}
      <PrivacyNotice withNewsletter={!card.isOwnEvent} />
      <ErrorText text={here?.stage === "failed" ? here.message : ""} />
      <div class="actions">
        <button type="submit" class="button">
          {action}
        </button>
      </div>
      <Feedback id={`${fieldId}-status`} text={here && here.stage !== "failed" ? here.message : ""} />
    </form>
  );
}
