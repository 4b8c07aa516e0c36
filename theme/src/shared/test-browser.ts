// What the state modules need of a browser, made anew for each unit test. vitest.config.js loads it.

import { beforeEach, vi } from "vitest";

class MemoryStorage {
  getItem(key: string) {
    return Object.hasOwn(this, key) ? Reflect.get(this, key) : null;
  }
  setItem(key: string, value: string) {
    Reflect.set(this, key, value);
  }
  removeItem(key: string) {
    Reflect.deleteProperty(this, key);
  }
}

const events = new EventTarget();
vi.stubGlobal("addEventListener", events.addEventListener.bind(events));
vi.stubGlobal("dispatchEvent", events.dispatchEvent.bind(events));
vi.stubGlobal("navigator", {});
vi.stubGlobal("reportError", (error: unknown) => {
  throw error;
});
beforeEach(() => {
  vi.stubGlobal("localStorage", new MemoryStorage());
  dispatchEvent(new Event("storage")); // With no key, it says that storage has been cleared.
});
