// Finds a request's body and reply in the types that `npm run api-types` generates from docs/openapi.json.

import type { components, paths } from "./openapi";

export type Schemas = components["schemas"];
export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

type Segments<Path> = Path extends `${infer First}/${infer Rest}` ? [First, ...Segments<Rest>] : [Path];
type WithoutQuery<Url> = Url extends `${infer Path}?${string}` ? Path : Url;
type Pattern<Parts> = { [Index in keyof Parts]: Parts[Index] extends `{${string}}` ? string : Parts[Index] };

/** The declared path, such as "/api/cards/{card_id}", that a URL such as `/api/cards/${string}` fits. */
type Route<Url> = {
  [Path in keyof paths]: Segments<WithoutQuery<Url>> extends Pattern<Segments<Path>> ? Path : never;
}[keyof paths];

type Operation<M extends Method, Url> = NonNullable<paths[Route<Url>][Lowercase<M>]>;
type Json<Message> = Message extends { content: { "application/json": infer Content } } ? Content : null;
type Sent<Body> = Body extends { content: { "application/octet-stream": unknown } } ? Blob : Json<Body>;
type Success<Replies> = Replies[keyof Replies & (200 | 201 | 202 | 204)];

/** The method itself if the API takes it at this URL, and else a message for the compiler's error. */
export type Declared<M extends Method, Url> = [Operation<M, Url>] extends [never] ? "a declared route" : M;

export type BodyOf<M extends Method, Url> =
  Operation<M, Url> extends { requestBody?: infer Body } ? Sent<NonNullable<Body>> : never;

export type ReplyTo<M extends Method, Url> =
  Operation<M, Url> extends { responses: infer Replies } ? Json<Success<Replies>> : never;
