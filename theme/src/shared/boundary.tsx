import type { ComponentChildren } from "preact";
import { useErrorBoundary } from "preact/hooks";

/** If a component inside fails, a notice takes its place and the rest of the page goes on working. */
export function Boundary({ children }: { children: ComponentChildren }) {
  const [error, retry] = useErrorBoundary((failure) => reportError(failure));
  if (!error) return children;
  return (
    <p class="notice" role="alert">
      Esta parte de la página ha fallado.{" "}
      <button type="button" class="button" onClick={retry}>
        Probar otra vez
      </button>
    </p>
  );
}
