import { signal } from "@preact/signals";
import { expect, test, vi } from "vitest";
import { listReader, type Preview } from "./list-reader";

/** A reader of `text`, whose server answers each request when the test says so. */
function setUp() {
  const waiting: ((response: Response) => void)[] = [];
  vi.stubGlobal("fetch", () => new Promise((resolve) => waiting.push(resolve)));
  const text = signal("uno");
  const reader = listReader("test", () => (text.value ? { title: "", situations: text.value } : null));
  const answer = (index: number, preview: Partial<Preview>) =>
    waiting[index]?.(
      Response.json({ situations: [], notes: [], problem: null, offers: [], shapes: {}, ...preview }),
    );
  return { text, reader, answer, waiting };
}

test("a late answer about older text is not shown", async () => {
  const { text, reader, answer } = setUp();
  const older = reader.refresh();
  text.value = "dos";
  const newer = reader.refresh();
  answer(1, { situations: ["dos"] });
  await newer;
  answer(0, { situations: ["uno"] });
  await older;
  expect(reader.preview.value.situations).toEqual(["dos"]);
  text.value = "";
  expect(reader.preview.value.situations).toEqual([]);
});

test("a list with notes is approved only once they have been shown, and is read only once", async () => {
  const { reader, answer, waiting } = setUp();
  const first = reader.approve();
  answer(0, { notes: ["La línea 2 repite la 1."] });
  await expect(first).rejects.toThrow("trae avisos");
  await reader.approve();
  expect(waiting).toHaveLength(1);
});

test("phrases that differ from what was typed are approved only once they have been shown", async () => {
  const { reader, answer } = setUp();
  const first = reader.approve();
  answer(0, { situations: ["Uno"] });
  await expect(first).rejects.toThrow("cómo se ha leído");
  expect(await reader.approve()).toEqual(["Uno"]);
});

test("a list with a problem is never approved", async () => {
  const { reader, answer } = setUp();
  const reading = reader.refresh();
  answer(0, { problem: "Faltan situaciones." });
  await reading;
  await expect(reader.approve()).rejects.toThrow("arreglar la lista");
});

test("with no connection the report says so, and the list is not approved", async () => {
  const { reader } = setUp();
  vi.stubGlobal("fetch", () => Promise.reject(new TypeError("offline")));
  await reader.refresh();
  expect(reader.preview.value.notes).toEqual([expect.stringContaining("No se ha podido leer la lista")]);
  await expect(reader.approve()).rejects.toThrow("No hay conexión");
});
