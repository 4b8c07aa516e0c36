// The only module that touches localStorage. What it won't take is kept in memory, so play goes on.
//
// Every read goes to localStorage, so a change always starts from what other tabs wrote. Every read is also
// reactive: a component or an effect that reads a key runs again when any tab writes it.

import { batch, type Signal, signal } from "@preact/signals";

const PREFIX = "evbingo.";

/** Writes that localStorage refused; null is a removal. */
const unsaved = new Map<string, string | null>();
const durable = signal(true);
/** By key, a signal that changes with its value. */
const versions = new Map<string, Signal<number>>();
/** Changes when a key comes or goes. */
const keysVersion = signal(0);
const parsed = new Map<string, { text: string | null; value: unknown }>();

function bump(version?: Signal<number>) {
  if (version) version.value = version.peek() + 1;
}

function peek(key: string) {
  if (unsaved.has(key)) return unsaved.get(key) ?? null;
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** Keys are given without the prefix. */
export function read(key: string): string | null {
  const version = versions.get(key) ?? signal(0);
  versions.set(key, version);
  version.value; // Subscribes the reader.
  return peek(key);
}

/** Null removes the key. */
export function write(key: string, value: string | null) {
  const before = peek(key);
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
  batch(() => {
    durable.value = [...unsaved.values()].every((each) => each === null);
    if (before !== value) bump(versions.get(key));
    if ((before === null) !== (value === null)) bump(keysVersion);
  });
}

/** Null if it is missing or corrupt. It gives the very same object until the text changes, so never modify it. */
export function readJson<Value = unknown>(key: string): Value | null {
  const text = read(key);
  if (parsed.get(key)?.text !== text) parsed.set(key, { text, value: parse(text) });
  return parsed.get(key)?.value as Value | null;
}

export const writeJson = (key: string, value: object | null) => write(key, value && JSON.stringify(value));

function parse(text: string | null): unknown {
  try {
    return JSON.parse(text ?? "null");
  } catch {
    return null;
  }
}

export function keys(start: string): string[] {
  keysVersion.value; // Subscribes the reader.
  const found = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage))
      if (key.startsWith(PREFIX)) found.add(key.slice(PREFIX.length));
  } catch {
    // Storage is blocked, so memory is all there is.
  }
  return [...found].filter((key) => key.startsWith(start) && unsaved.get(key) !== null);
}

/** False while something would be lost on closing the page. */
export const isDurable = () => durable.value;

// Another tab has written a key or, with no key, cleared them all.
addEventListener("storage", ({ key }) =>
  batch(() => {
    for (const [name, version] of versions) if (!key || key === PREFIX + name) bump(version);
    bump(keysVersion);
  }),
);
