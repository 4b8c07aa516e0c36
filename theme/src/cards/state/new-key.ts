import { randomId } from "../../shared/queue";
import { stepOf, withStep } from "./steps";
import { edit } from "./store";

/** Asks for a new secret. A request that is already waiting stays, since it may have been carried out. */
export function replaceKey(id: string) {
  const requestId = randomId() + randomId();
  edit(id, (saved) =>
    stepOf(saved.pending, "newKey")
      ? saved
      : { ...saved, pending: withStep(saved.pending, { kind: "newKey", requestId }) },
  );
}
