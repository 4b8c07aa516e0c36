// Runs a bundled script as several devices at once, each with its own storage, clock and network.
// tests/support/devices.py sends one command a line, and gets back its result and the requests that it caused.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

const script = readFileSync(process.argv[2], "utf8");
const devices = new Map();
const inFlight = new Map();
let [now, serial, started, errors] = [0, 0, [], []];

/** A page that has just loaded. Whatever the one before it was waiting for never comes. */
function load(device) {
  const window = new EventTarget();
  const document = Object.assign(new EventTarget(), { hidden: false });
  const page = { window, document, timers: new Map() };
  const stored = device.storage;
  const localStorage = Object.setPrototypeOf(stored, {
    getItem: (key) => (Object.hasOwn(stored, key) ? stored[key] : null),
    setItem: (key, value) => Object.assign(stored, { [key]: value }),
    removeItem: (key) => delete stored[key],
  });
  const chance = () => {
    device.seed = (device.seed * 48271) % 2147483647;
    return device.seed / 2147483647;
  };
  const globals = {
    localStorage,
    document,
    navigator: {},
    performance: { now: () => now },
    addEventListener: window.addEventListener.bind(window),
    reportError: (error) => errors.push(error.stack),
    Math: Object.create(Math, { random: { value: chance } }),
    crypto: { getRandomValues: (array) => array.map(() => chance() * 2 ** 32) },
    Date: class extends Date {
      static now = () => now + device.skew;
    },
    setTimeout(action, delay, ...values) {
      page.timers.set(++serial, { at: now + delay, run: () => action(...values) });
      return serial;
    },
    clearTimeout: (id) => page.timers.delete(id),
    fetch: (url, { method = "GET", headers, body, signal }) =>
      new Promise((resolve, reject) => {
        inFlight.set(++serial, { device, page, resolve, reject });
        started.push({ id: serial, device: device.name, method, url, headers, body });
        signal?.addEventListener("abort", () => reject(new Error("Timed out")));
      }),
  };
  device.page = page;
  page.exports = new Function(...Object.keys(globals), `${script}\nreturn entry;`)(
    ...Object.values(globals),
  );
}

const COMMANDS = {
  open({ name, seed, storage }) {
    devices.set(name, { name, seed, storage, skew: 0 });
    load(devices.get(name));
  },
  reload: ({ name }) => load(devices.get(name)),
  call: ({ name, exported, values }) => devices.get(name).page.exports[exported](...values),
  skew: ({ name, by }) => void Object.assign(devices.get(name), { skew: by }),
  emit({ name, event, hidden }) {
    const { window, document } = devices.get(name).page;
    document.hidden = hidden;
    (event === "visibilitychange" ? document : window).dispatchEvent(new Event(event));
  },
  answer({ id, status, headers, body }) {
    const { device, page, resolve, reject } = inFlight.get(id);
    inFlight.delete(id);
    if (device.page !== page) return;
    if (status)
      resolve({
        status,
        ok: status < 300,
        headers: new Map(Object.entries(headers)),
        json: async () => JSON.parse(body),
      });
    else reject(new TypeError("Failed to fetch"));
  },
  tick({ time }) {
    now = time;
    for (const { page } of devices.values()) {
      for (const [id, timer] of [...page.timers]) if (timer.at <= now && page.timers.delete(id)) timer.run();
    }
  },
  reset({ time }) {
    devices.clear();
    inFlight.clear();
    now = time;
  },
};

process.on("unhandledRejection", (error) => errors.push(error.stack));
for await (const line of createInterface({ input: process.stdin })) {
  const { command, ...values } = JSON.parse(line);
  const result = COMMANDS[command](values) ?? null;
  await new Promise(setImmediate);
  console.log(JSON.stringify({ result, started, errors }));
  [started, errors] = [[], []];
}
