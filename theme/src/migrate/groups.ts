// Released pages stored each group's last board with every member's card id, which leads to the name on their
// diploma. Those boards are dropped, and the next reading brings one without ids.

import type { GroupNote } from "../cards/state/group-notes";
import { upgradeEach } from "./records";

type Released = Omit<GroupNote, "ending"> & {
  /** Only a released page writes it. */
  expiresAt?: string | null;
  ending: GroupNote["ending"] | { why: "expired" };
};

export function migrateGroups() {
  upgradeEach<Released>("group.", ({ id, name, alias, cardId, expiresAt, ending }): GroupNote | null => {
    if (expiresAt === undefined) return null;
    return { id, name, alias, cardId, ending: ending?.why === "expired" ? { why: "out" } : ending };
  });
}
