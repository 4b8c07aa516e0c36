import { useLayoutEffect, useRef } from "preact/hooks";

/** What came of pressing a button in a dialog. It scrolls into view, since on a phone it may be below the fold. */
export function Feedback({ id, text }: { id: string; text: string }) {
  const ref = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => {
    if (text) ref.current?.scrollIntoView({ block: "nearest" });
  }, [text]);
  return (
    <p ref={ref} class="notice" id={id} role="status">
      {text}
    </p>
  );
}
