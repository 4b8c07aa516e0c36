// A player may press «Compartir» or «WhatsApp» while the diploma is still being issued. The press is then held,
// and repeated for them when the diploma is ready.

import type { TargetedMouseEvent } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Card } from "../state/card";
import { cardById } from "../state/store";
import { diplomaOf, type Layout } from "./diploma";
import { settleName } from "./naming";

export type WhenReady = ReturnType<typeof useWhenReady>["whenReady"];

interface Action {
  /** The picture that it can't do without, if any. */
  needs?: Layout;
  /** A browser opens another app or tab only just after a tap. */
  leavesPage?: boolean;
  /** Without it, the control is a link that the browser follows. */
  run?(): void;
}

interface Press {
  action: Action;
  control: HTMLElement;
  /** The diploma couldn't be had, so the press won't be repeated. */
  hasFailed: boolean;
  /** The page was promising a verified diploma, so the press is not repeated on an unverified one. */
  expectsVerified: boolean;
}

const WAITING = "Un momento: el diploma se está expidiendo…";
const OUTDATED = "Sin conexión, el diploma no está al día. Prueba cuando vuelva.";

function readiness(card: Card, { needs }: Action) {
  const diploma = diplomaOf(card);
  if (diploma.isBeingSent) return "loading";
  if (diploma.isOutdated) return "failed";
  const picture = needs && diploma.picture(needs);
  return typeof picture === "string" ? picture : "ready";
}

/** `checkName` says whether the typed name fits, and tells the player if it doesn't. */
export function useWhenReady(card: Card, checkName: (card: Card) => boolean) {
  const [press, setPress] = useState<Press | null>(null);
  const [message, tell] = useState("");
  const stage = press && readiness(card, press.action);

  useEffect(() => {
    if (!press || stage === "loading") return;
    if (stage === "failed") return setPress(press.hasFailed ? press : { ...press, hasFailed: true });
    setPress(null);
    // A draft means that the player is typing again, or that another device has overruled the name.
    if (press.hasFailed || card.draftNick !== null) return;
    if (press.expectsVerified && !diplomaOf(card).verified) return;
    if (!press.action.leavesPage || navigator.userActivation?.isActive) press.control.click();
    else tell("Ya está listo. Pulsa otra vez.");
  });

  /** Makes a control's click handler. */
  const whenReady = (action: Action) => (event: TargetedMouseEvent<HTMLElement>) => {
    const now = cardById(card.id) ?? card;
    const isReady = now.draftNick === null && readiness(now, action) === "ready";
    if (!isReady || action.run) event.preventDefault();
    tell("");
    setPress(null);
    if (isReady) action.run?.();
    else if (checkName(now)) {
      settleName(now);
      const expectsVerified = diplomaOf(now).isBeingSent;
      setPress({ action, control: event.currentTarget, hasFailed: false, expectsVerified });
    }
  };

  const held = stage === "ready" ? "" : press?.hasFailed ? OUTDATED : WAITING;
  return { whenReady, tell, status: press ? held : message };
}
