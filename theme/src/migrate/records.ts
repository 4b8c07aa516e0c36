// This folder alone knows the shapes in which released pages stored things. It has a file for each part, and a
// page runs those that it needs before it reads anything.
//
// A record is judged by its content, at every start. A stored version number would not do: a tab of an older
// release may still be open, and may write an old record after the number was raised.

import * as storage from "../shared/storage";

/**
 * Offers `upgrade` each record whose key starts with `prefix`. It returns the record in today's shape, or null
 * to leave it as it is. A record that makes it throw is damaged: that one stays too, and the others go on.
 */
export function upgradeEach<Old>(prefix: string, upgrade: (stored: Old, key: string) => object | null) {
  for (const key of storage.keys(prefix)) {
    const stored = storage.readJson<Old>(key);
    try {
      const upgraded = stored && upgrade(stored, key);
      if (upgraded) storage.writeJson(key, upgraded);
    } catch (error) {
      console.warn(`The stored ${key} could not be upgraded.`, error);
    }
  }
}
