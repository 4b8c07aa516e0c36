import { useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { explain } from "./api";

/**
 * Runs `action` one at a time, and keeps the message of the ApiError that it throws. What was typed stays.
 * Spread `form` on a form element, or call `run` from a button.
 */
export function useSubmit(action: () => unknown) {
  const isBusy = useSignal(false);
  const error = useSignal("");

  async function run(event?: Event) {
    event?.preventDefault();
    if (isBusy.value) return;
    isBusy.value = true;
    error.value = "";
    try {
      await action();
    } catch (failure) {
      error.value = explain(failure);
    } finally {
      isBusy.value = false;
    }
  }

  return {
    run,
    form: { onSubmit: run, "aria-busy": isBusy.value || undefined },
    isBusy: isBusy.value,
    error: error.value,
    setError(text: string) {
      error.value = text;
    },
  };
}

/** Draw it even while `text` is empty: a screen reader only reads changes to an alert that is already there. */
export function ErrorText({ id, text }: { id?: string; text: string }) {
  const ref = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => {
    if (text) ref.current?.scrollIntoView({ block: "nearest" });
  }, [text]);
  return (
    <p ref={ref} id={id} class="error" role="alert">
      {text}
    </p>
  );
}
