import { signal } from "@preact/signals";
import { keepOffline } from "../../shared/offline";
import type { Desk } from "../state/desk";
import { allWell, problemIn } from "./status-text";
import "./connection-status.css";

const survivesReload = signal(false);

export async function keepPageOffline() {
  survivesReload.value = await keepOffline();
}

/** One line on how this device stands with the server. */
export function ConnectionStatus(desk: Desk) {
  const problem = problemIn(desk);
  return (
    <p class="standing" id="standing" role="status" data-mood={problem ? "wary" : "good"}>
      {problem || allWell(desk, survivesReload.value)}
    </p>
  );
}
