// Two devices disagree on the calls. Both lists are shown, each with its cost, and nothing is sent until one is chosen.

import { useLayoutEffect } from "preact/hooks";
import { counted } from "../../shared/text";
import { announce } from "../../shared/toast";
import { type Choice, type Conflict, conflictIn, stakes } from "../rules/catch-up";
import { type Game, squaresOf } from "../rules/game";
import type { LocalGame } from "../rules/pending-steps";
import { winsNamed } from "../rules/wording";
import type { Desk } from "../state/desk";
import { settleConflict } from "../state/sync";
import "./conflict.css";

const TITLE = "Hay dos listas de bolas";
/** Of the balls on which both lists agree, only the last few are shown. */
const SHARED_SHOWN = 4;

export function ConflictPanel({ saved }: Desk) {
  const conflict = conflictIn(saved);
  return conflict && <Choices local={saved} conflict={conflict} />;
}

function Choices({ local, conflict }: { local: LocalGame; conflict: Conflict }) {
  useLayoutEffect(() => announce(TITLE), []);
  const { known } = local;
  const { story, ...buttons } = wording(local, conflict);
  const costs = stakes(known, conflict);
  const side = (choice: Choice, name: string, calls: number[], other: number[]) => (
    <div>
      <h3>
        {name}: {counted(calls.length, "bola", "bolas")}
      </h3>
      <CallStrip game={known} calls={calls} other={other} />
      {buttons[choice] && (
        <>
          {costs[choice].length ? (
            <p class="error">Así se pierde: {winsNamed(costs[choice], conflict.step.round)}.</p>
          ) : (
            <p class="hint">Así no se pierde ningún premio.</p>
          )}
          <button type="button" class="button" onClick={() => settleConflict(known.id, choice)}>
            {buttons[choice]}
          </button>
        </>
      )}
    </div>
  );
  return (
    <section class="clash" id="clash" aria-labelledby="clash-title">
      <h2 id="clash-title">{TITLE}</h2>
      <p>{story}</p>
      <div class="clash-sides">
        {side("keepMine", "Aquí", conflict.mine, conflict.theirs)}
        {side("takeTheirs", "En el otro", conflict.theirs, conflict.mine)}
      </div>
    </section>
  );
}

/** The balls from the first difference on are marked. */
function CallStrip({ game, calls, other }: { game: Game; calls: number[]; other: number[] }) {
  const squareOf = squaresOf(game);
  const difference = calls.findIndex((number, index) => number !== other[index]);
  const shared = difference < 0 ? calls.length : difference;
  const skipped = Math.max(0, shared - SHARED_SHOWN);
  const balls = calls.map((number, index) => (
    <li key={number}>{index < shared ? squareOf(number).face : <mark>{squareOf(number).face}</mark>}</li>
  ));
  return (
    <ol class={skipped ? "call-strip abridged" : "call-strip"} start={skipped + 1}>
      {balls.slice(skipped)}
    </ol>
  );
}

/** What happened, and the words on each choice's button. A change that the server refused can't be kept. */
function wording({ known, pending }: LocalGame, { step }: Conflict): Record<Choice | "story", string> {
  const { kind, round, refusal } = step;
  if (kind === "round") {
    const story =
      refusal ??
      `Aquí se cerró la ronda ${round}, pero otro dispositivo siguió con ella. Si se cierra, conserva sus bolas.`;
    const hasGoneOn = pending.some((each) => each.round > round);
    return {
      story: hasGoneOn ? `${story} Si sigue, se pierde lo que aquí se jugó después.` : story,
      keepMine: refusal ? "" : `Cerrarla y pasar a la ${round + 1}`,
      takeTheirs: `Seguir con la ronda ${round}`,
    };
  }
  const closed = round < known.round ? ", que el otro ya ha cerrado" : "";
  return {
    story: refusal
      ? `${refusal} Lo que se cambió aquí no vale.`
      : `Este dispositivo y otro no coinciden en la ronda ${round}${closed}. Elige la lista que ha oído la sala.`,
    keepMine: refusal ? "" : "Quedarme con las de aquí",
    takeTheirs: "Quedarme con las del otro",
  };
}
