import { expect, test, vi } from "vitest";
import { LIMITS } from "../../shared/limits";
import { readListFile } from "./list-file";

test("a file of the largest size is sent whole, and comes back as text", async () => {
  vi.stubGlobal("fetch", async (_: string, { body }: { body: Blob }) =>
    Response.json({ file: { text: `${body.size} bytes`, notes: [] } }),
  );
  const file = new File(["x".repeat(LIMITS.listFileBytes)], "lista.txt");
  expect(await readListFile(file)).toEqual({ text: `${LIMITS.listFileBytes} bytes`, notes: [] });
});

test.each([
  ["enorme.txt", LIMITS.listFileBytes + 1, "«enorme.txt» pasa de 2 MB"],
  ["nada.csv", 0, "«nada.csv» está vacío"],
  ["lista.csv", 1, "«lista.csv». No hay conexión"],
])("%s is refused by name", async (name, size, reason) => {
  vi.stubGlobal("fetch", () => Promise.reject(new TypeError("offline")));
  const file = new File(["x".repeat(size)], name);
  expect(await readListFile(file)).toEqual({ refusal: expect.stringContaining(reason) });
});
