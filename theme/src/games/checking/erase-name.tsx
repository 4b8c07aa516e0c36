import { ask } from "../../shared/ask";

/** Resolves to whether the organiser wants a guest's name erased. */
export const confirmErasing = async (serial: number, name: string): Promise<boolean> =>
  (await ask({
    title: `¿Borrar el nombre del cartón ${serial}?`,
    body: (
      <p>
        «<bdi>{name}</bdi>» desaparece del cartón y de sus premios. El cartón sigue jugando.
      </p>
    ),
    choices: { yes: "Borrar" },
    cancel: "Dejarlo",
  })) !== null;
