import { signal } from "@preact/signals";
import { render } from "preact";

/** Each message has its own key, so that the same words twice are shown and read out twice. */
const shown = signal<{ key: number; text: string; loud: boolean } | null>(null);
const spoken = signal<{ key: number; text: string } | null>(null);
let count = 0;

/** Shows a message for long enough to read it. */
export function toast(text: string, { loud = false } = {}) {
  const message = { key: ++count, text, loud };
  shown.value = message;
  setTimeout(
    () => {
      if (shown.value === message) shown.value = null;
    },
    2500 + 60 * text.length,
  );
}

/** Tells a screen reader what others can see. */
export function announce(text: string) {
  spoken.value = { key: ++count, text };
}

function Messages() {
  const [message, words] = [shown.value, spoken.value];
  return (
    <>
      <div class="toasts" role="status">
        {message && (
          <p key={message.key} class={message.loud ? "toast loud" : "toast"}>
            {message.text}
          </p>
        )}
      </div>
      <div class="unseen" aria-live="polite">
        {words && <p key={words.key}>{words.text}</p>}
      </div>
    </>
  );
}

// The live regions are in the page from the start, or screen readers would miss the first message.
render(<Messages />, document.body.appendChild(document.createElement("div")));
