import { randomId } from "../../shared/queue";
import { stepOf, withStep } from "./steps";
import { updatePending } from "./store";

/** Asks for a new secret. A request that is already waiting stays, since it may have been carried out. */
export function replaceKey(id: string) {
  const requestId = randomId() + randomId();
  updatePending(id, (pending) =>
    stepOf(pending, "newKey") ? pending : withStep(pending, { kind: "newKey", requestId }),
  );
}
