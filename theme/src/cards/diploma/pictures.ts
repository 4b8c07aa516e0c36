// The pictures that the dialogs have fetched or drawn. They are kept as files, because a browser only opens its
// share sheet straight after a tap, which leaves no time to fetch one.

import { type Signal, signal } from "@preact/signals";

export interface Picture {
  file: File;
  url: string;
  /** Whether the picture leaves out letters of the name that its fonts don't have. */
  lacksLetters: boolean;
}

export type PictureState = Picture | "loading" | "failed";

interface Source {
  /** It must name all that varies in the picture, so that one is never shown in place of another. */
  key: string;
  fileName: string;
  make(): Promise<{ blob: Blob; lacksLetters?: boolean }>;
}

const MOST_KEPT = 8;
const RETRY = 5000;

/** The one that was asked for longest ago comes first. */
const kept = new Map<string, Signal<PictureState>>();

export const ifReady = (state: PictureState) => (typeof state === "string" ? null : state);

/** Starts making the picture if nobody has yet. It is reactive, so a component redraws when there is more. */
export function pictureOf(source: Source): PictureState {
  const state = kept.get(source.key) ?? load(source);
  kept.delete(source.key);
  kept.set(source.key, state);
  for (const [key, old] of [...kept].slice(0, -MOST_KEPT)) {
    const picture = ifReady(old.peek());
    if (picture) URL.revokeObjectURL(picture.url);
    kept.delete(key);
  }
  return state.value;
}

function load({ key, fileName, make }: Source) {
  const state = signal<PictureState>("loading");
  make().then(
    ({ blob, lacksLetters = false }) => {
      const file = new File([blob], fileName, { type: "image/png" });
      state.value = { file, url: URL.createObjectURL(file), lacksLetters };
    },
    () => {
      state.value = "failed";
      // A component that still wants the picture then redraws, and so asks for it again.
      setTimeout(() => {
        kept.delete(key);
        state.value = "loading";
      }, RETRY);
    },
  );
  return state;
}
