import { expect, expectTypeOf, test, vi } from "vitest";
import { request, type Schemas, watch } from "./api";

const id: string = "7kq3m9xa";

function answerWith(...replies: Response[]) {
  const fetch = vi.fn(async (_url: string, _init: RequestInit) => replies.shift());
  vi.stubGlobal("fetch", fetch);
  return fetch;
}

test("the method and the URL decide the types", async () => {
  answerWith(Response.json({ id }), new Response(null, { status: 204 }));
  const card = await request("PATCH", `/api/cards/${id}`, { body: { marks: { 0: 1 } } });
  const nothing = await request("DELETE", `/api/groups/${id}/members/${id}?card=${id}`);
  expectTypeOf(card).toEqualTypeOf<Schemas["CardView"]>();
  expectTypeOf(nothing).toBeNull();
  expect([card, nothing]).toEqual([{ id }, null]);
  // @ts-expect-error The API has no such route.
  () => request("PUT", `/api/cards/${id}`);
  // @ts-expect-error The route takes no such field.
  () => request("POST", "/api/recover", { body: { phone: "" } });
});

test("a refusal keeps its code, its words and its pause", async () => {
  const refusal = { error: "rate_limited", message: "Espera." };
  answerWith(Response.json(refusal, { status: 429, headers: { "Retry-After": "3" } }));
  const expected = { code: "rate_limited", message: "Espera.", retryAfter: 3000, isTemporary: true };
  await expect(request("GET", "/api/health")).rejects.toMatchObject(expected);
});

test.each([200, 404])("a captive portal's %i is not taken for the API's answer", async (status) => {
  answerWith(new Response("<h1>Wifi</h1>", { status }));
  await expect(request("GET", "/api/health")).rejects.toMatchObject({ code: "unreachable" });
});

test("a watched address gives the same object while it has not changed", async () => {
  const fetch = answerWith(
    Response.json({}, { headers: { ETag: '"1"' } }),
    new Response(null, { status: 304 }),
  );
  const look = watch();
  expect(await look("/api/health")).toBe(await look("/api/health"));
  expect(fetch.mock.calls[1][1].headers).toEqual({ "If-None-Match": '"1"' });
});
