import { explain, isRefusal } from "../shared/api";
import { ask } from "../shared/ask";
import { toast } from "../shared/toast";

/** A group, as one page shows it. */
export interface Shown {
  groupId: string;
  /** Reads the board again. */
  refresh(): unknown;
  /** Called once a new card has been dealt. */
  showCard(): unknown;
}

const UNANSWERED =
  "El servidor no ha respondido, así que no sabemos si se ha hecho. Mira el marcador antes de repetir.";

let isActing = false;

/**
 * Asks, acts, and reads the board again, which after a lost reply is the only way to know what happened.
 * `action` resolves to what the player is told, if anything. The result is whether it is known to have been done.
 */
export async function afterAsking(
  shown: Shown,
  { title, body, yes }: { title: string; body: string; yes: string },
  action: () => Promise<string | null>,
) {
  if (isActing) return false;
  isActing = true;
  try {
    if (!(await ask({ title, body, choices: { yes }, cancel: "Mejor no" }))) return false;
    document.body.setAttribute("aria-busy", "true");
    const outcome = await action();
    if (outcome) toast(outcome);
    return true;
  } catch (error) {
    toast(isRefusal(error, "unreachable", "unavailable") ? UNANSWERED : explain(error));
    return false;
  } finally {
    isActing = false;
    document.body.removeAttribute("aria-busy");
    shown.refresh();
  }
}
