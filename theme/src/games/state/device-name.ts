import { randomId } from "../../shared/queue";
import * as storage from "../../shared/storage";

/** A random name that tells this browser's calls from another's. It says nothing about its owner. */
export function deviceName(): string {
  const stored = storage.read("callerName");
  const name = stored ?? randomId();
  if (!stored) storage.write("callerName", name);
  return name;
}
