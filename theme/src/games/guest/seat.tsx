// The ball, the card and the big button.

import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { CartonRows } from "../../shared/carton-rows";
import { NAMES } from "../../shared/prizes";
import { shapeOf } from "../../shared/shapes";
import { FigureInPlay } from "../figures/figure-picture";
import { Phrase } from "../room/phrase";
import { type Prize, squaresOf } from "../rules/game";
import { needed } from "../rules/prizes";
import { listed, lower } from "../rules/wording";
import { allowSound, chime } from "./ball-alert";
import { isConnected } from "./following";
import { NowCalling } from "./now-calling";
import { dab, setAlerted, setAutomatic } from "./store";
import { shout } from "./ticket";
import { hasWon, holderName, isPlaying, marksOf, ownWin, prizesLeft, type Seated } from "./visit";
import "./seat.css";

export function Seat({ visit }: { visit: Seated }) {
  const isShouting = useSignal(false);
  const prizes = prizesLeft(visit);
  const inPlay = prizes.at(0);
  const shape = shapeOf(visit.ticket.cells);

  // A winner may have scrolled down to their diploma. A new round brings the card back.
  useEffect(() => scrollTo(0, 0), [visit.live.round]);

  async function press(prize: Prize) {
    if (isShouting.value) return;
    isShouting.value = true;
    await shout(prize).finally(() => {
      isShouting.value = false;
    });
    // The answer is above the card, and the later prizes' buttons are well below it.
    document.querySelector(".now-calling")?.scrollIntoView({ block: "nearest" });
  }

  return (
    <>
      <div class="seat" data-shape={shape.name}>
        <h1 class={visit.game.isOwn ? "own-title" : "unseen"} dir="auto">
          {visit.live.title}
        </h1>
        <NowCalling visit={visit} />
        <GuestCard visit={visit} />
        {inPlay && (
          <div class="shouting" id="shouting" aria-busy={isShouting.value}>
            <button
              type="button"
              class={`button big-shout ${needed(visit.ticket.cells, marksOf(visit), inPlay, visit.live.figure).length ? "" : "primary"}`}
              id="shout"
              onClick={() => press(inPlay)}
            >
              Cantar {lower(inPlay)}
              <FigureInPlay game={{ shape: shape.name, figure: visit.live.figure }} prize={inPlay} />
            </button>
          </div>
        )}
        {!inPlay && isPlaying(visit) && (
          <p class="centred" id="round-over">
            {hasWon(visit, "bingo")
              ? "Tu bingo consta en acta."
              : "Los premios de esta ronda ya están dados."}
          </p>
        )}
        <p class="notice" id="table-news" role="status">
          {news(visit)}
        </p>
      </div>
      <div class="seat-options">
        <label class="choice">
          <input
            type="checkbox"
            id="automatic"
            checked={visit.isAutomatic}
            onChange={(event) => setAutomatic(event.currentTarget.checked)}
          />{" "}
          Tachar por mí
        </label>
        <label class="choice">
          <input
            type="checkbox"
            id="alerted"
            checked={visit.isAlerted}
            onChange={(event) => chooseAlert(event.currentTarget.checked)}
          />{" "}
          Avisar de cada bola
        </label>
        <p class="lesser" id="later-prizes">
          {prizes.slice(1).map((prize) => (
            <button key={prize} type="button" class="link" onClick={() => press(prize)}>
              Cantar {lower(prize)}
            </button>
          ))}
        </p>
      </div>
    </>
  );
}

function news(visit: Seated) {
  if (!isConnected.value)
    return "Puede que hayan salido más bolas. Tacha de oído y, si ganas, enseña el código de tu cartón.";
  return isPlaying(visit)
    ? handover(visit)
    : `Esta ronda ya había empezado: juegas desde la siguiente, la ${visit.ticket.fromRound}.`;
}

/** Who got the latest prize to be handed over, if this guest had won it too. */
function handover(visit: Seated) {
  const { awarded, winners, contests } = visit.live;
  const contest = contests.find(({ prize }) => prize === awarded.at(-1));
  const own = contest && ownWin(visit, contest.prize);
  if (!own) return "";
  const { prize, holders, drawnAmong } = contest;
  const how = `${NAMES[prize]}${drawnAmong ? ", por sorteo" : ""}`;
  if (own.holds) return `${how}: el premio es tuyo${holders > 1 ? ", compartido" : ""}.`;
  const serials = winners.filter((each) => each.prize === prize && each.holds).map(({ serial }) => serial);
  const who =
    holders > 3 ? `${holders} cartones` : `${holders > 1 ? "los cartones" : "el cartón"} ${listed(serials)}`;
  return `${how}: se lo lleva${holders > 1 ? "n" : ""} ${who}.`;
}

function chooseAlert(isWanted: boolean) {
  setAlerted(isWanted);
  if (!isWanted) return;
  allowSound();
  chime();
}

/** The guest dabs it as they please: only a shout is checked. */
function GuestCard({ visit }: { visit: Seated }) {
  const { cells, label } = visit.ticket;
  const squareOf = squaresOf(visit.game);
  const marks = marksOf(visit);
  const figure = prizesLeft(visit)[0] === "figure" ? visit.live.figure : null;
  const hasPhrases = cells.some((number) => number && squareOf(number).phrase);
  const drawn = cells.map((number, cell) =>
    number ? (
      <button
        key={cell}
        type="button"
        class={visit.outcome?.lacking?.includes(number) ? "cell lacking" : "cell"}
        data-cell={cell}
        data-figure={figure?.includes(cell) ? "" : undefined}
        data-mark={marks.has(number) ? 1 : 0}
        aria-pressed={marks.has(number)}
        onClick={() => dab(number)}
      >
        <b>{squareOf(number).face}</b> <Phrase text={squareOf(number).phrase} />
      </button>
    ) : (
      <span key={cell} class="blank" />
    ),
  );
  return (
    <div
      class={`carton guest-card ${hasPhrases ? "" : "bare"}`}
      id="carton"
      data-shape={shapeOf(cells).name}
      data-own={visit.game.isOwn ? "" : undefined}
    >
      <p class="carton-head">
        <b id="label">N.º {label}</b> <bdi id="holder">{holderName(visit)}</bdi>
      </p>
      <CartonRows cells={drawn} />
    </div>
  );
}
