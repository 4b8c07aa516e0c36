// Links an email to a card. The request outlives its form, so what comes of it is kept here.

import { batch, signal } from "@preact/signals";
import { explain, isRefusal, request } from "../../shared/api";
import * as storage from "../../shared/storage";
import { readCard } from "../state/replies";
import { withoutKinds } from "../state/steps";
import { cardById, updateKnown, updateLocal, updatePending } from "../state/store";
import { knownToServer } from "../state/up-to-date";
import { MAIL_TEXTS, mailDelivery } from "./mail";

interface Outcome {
  cardId: string;
  stage: "pending" | "done" | "failed";
  message: string;
}

export const emailOutcome = signal<Outcome | null>(null);

/** The card whose email form is on screen. */
export const emailFormFor = signal<string | null>(null);

/** Whether the outcome belongs in the form that is on screen. If it doesn't, the page shows it. */
export const isForShownForm = ({ cardId }: Outcome) => cardById(cardId)?.id === emailFormFor.value;

export function forgetEmailOutcome() {
  if (emailOutcome.value?.stage !== "pending") emailOutcome.value = null;
}

interface Wish {
  email: string;
  newsletter: boolean;
  /** The address was given for the newsletter, so it must not displace the one that recovers the card. */
  onlyToSubscribe?: boolean;
}

export type Saved = Wish & { isLinked: boolean };

/** `earlier` is what the same form saved before. Resolves to what it has saved now. */
export async function saveEmail(cardId: string, wish: Wish, earlier: Saved | null) {
  emailOutcome.value = { cardId, stage: "pending", message: "Guardando tu correo…" };
  try {
    const saved = await send(cardId, wish, earlier);
    emailOutcome.value = { cardId, stage: "done", message: await summary(saved, earlier) };
    return saved;
  } catch (error) {
    const doubt = isRefusal(error, "unreachable", "unavailable")
      ? "No consta que el correo se haya guardado. "
      : "";
    emailOutcome.value = { cardId, stage: "failed", message: doubt + explain(error) };
    return earlier;
  }
}

async function send(cardId: string, wish: Wish, earlier: Saved | null): Promise<Saved> {
  const { id, secret } = await knownToServer(cardById(cardId));
  const { email, newsletter } = wish;
  const isLinked = !wish.onlyToSubscribe || (earlier?.isLinked ?? !(await readCard({ id, secret })).hasEmail);
  if (isLinked) {
    // A tick moves this card's subscription to the address. Only taking a tick back ends one.
    const corrects = newsletter || Boolean(earlier?.newsletter);
    await request("PUT", `/api/cards/${id}/email`, { secret, body: { email, newsletter, corrects } });
    noteEmail(id);
  } else
    await request("PUT", `/api/cards/${id}/newsletter`, {
      secret,
      body: { email, replaces: earlier?.email },
    });
  if (newsletter) storage.write("newsletter", "true");
  return { ...wish, isLinked };
}

async function summary({ email, newsletter, isLinked }: Saved, earlier: Saved | null) {
  if (!isLinked)
    return `${email}, apuntado al boletín. El diploma se sigue recuperando con el correo que ya tenía.`;
  const withdrawn = earlier?.newsletter ? ", y retirada el alta en el boletín que hiciste aquí" : "";
  const delivery = await mailDelivery();
  const howToRecover = delivery ? MAIL_TEXTS[delivery].linked : "";
  return `Guardado ${email}${newsletter ? ", y apuntado al boletín" : withdrawn}. ${howToRecover}`;
}

/** For when the server has linked an address to the card. */
function noteEmail(id: string) {
  batch(() => {
    updateKnown(id, { hasEmail: true });
    updatePending(id, (pending) => withoutKinds(pending, "takeEmail"));
    updateLocal(id, { emailLost: false, erasure: null });
  });
}
