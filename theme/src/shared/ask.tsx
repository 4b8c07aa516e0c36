import { type ComponentChildren, render } from "preact";
import { Boundary } from "./boundary";
import { Dialog } from "./dialog";

interface Question<Choice extends string> {
  title: string;
  body: ComponentChildren;
  /** Each button's label, by its choice. The first one leads. */
  choices: Partial<Record<Choice, string>>;
  /** The label of the safe way out. */
  cancel: string;
}

let asked = 0;

/** Asks in a dialog, and resolves to the choice. The way out has the focus, and Escape and Back take it: null. */
export function ask<Choice extends string>({ title, body, choices, cancel }: Question<Choice>) {
  const id = `question-${++asked}`;
  const container = document.body.appendChild(document.createElement("div"));
  return new Promise<Choice | null>((resolve) => {
    const answer = (choice: Choice | null) => () => {
      render(null, container);
      container.remove();
      resolve(choice);
    };
    render(
      <Dialog id={id} title={title} describedBy={`${id}-body`} onClose={answer(null)} withoutCloseButton>
        <div id={`${id}-body`}>
          <Boundary>{typeof body === "string" ? <p>{body}</p> : body}</Boundary>
        </div>
        <div class="actions">
          <button type="button" class="button" autofocus onClick={answer(null)}>
            {cancel}
          </button>
          {(Object.keys(choices) as Choice[]).map((choice, index) => (
            <button
              key={choice}
              type="button"
              class={index ? "button" : "button primary"}
              onClick={answer(choice)}
            >
              {choices[choice]}
            </button>
          ))}
        </div>
      </Dialog>,
      container,
    );
  });
}
