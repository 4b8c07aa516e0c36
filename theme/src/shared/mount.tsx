import { type ComponentChildren, render } from "preact";
import { Boundary } from "./boundary";
import { guardDoubleTaps } from "./double-tap";

/** Draws `content` inside the template's element with this id, in place of whatever it held. */
export function mount(id: string, content: ComponentChildren) {
  const container = document.getElementById(id);
  if (!container) throw new Error(`The page has no #${id}`);
  guardDoubleTaps();
  container.replaceChildren();
  render(<Boundary>{content}</Boundary>, container);
}

/** Starts each job that a page runs beside its components, so that a broken one never stops the rest. */
export function startEach(...jobs: (() => unknown)[]) {
  for (const start of jobs) {
    try {
      start();
    } catch (error) {
      reportError(error);
    }
  }
}

/** Takes an `import()`, and resolves to its module once the styles of the page's lazy components have come too. */
export async function withLaterStyles<Module>(module: Promise<Module>) {
  const link = document.querySelector<HTMLTemplateElement>("#later-styles")?.content.querySelector("link");
  const styles =
    link && new Promise((onload, onerror) => document.head.append(Object.assign(link, { onload, onerror })));
  return (await Promise.all([module, styles]))[0];
}
