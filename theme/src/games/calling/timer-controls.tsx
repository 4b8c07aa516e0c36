import { pace, setPace, switchTimer, timeLeft } from "./timer";

const PACES = [4, 6, 8, 10, 15, 20, 30, 60];

export const TimerSwitch = ({ id }: { id: string }) => (
  <button class="button" id={id} type="button" onClick={switchTimer}>
    {timeLeft.value === null ? "Automático" : "Pausa"}
  </button>
);

export const PaceChoice = () => (
  <select
    id="pace"
    aria-label="Ritmo del automático"
    value={pace()}
    onChange={({ currentTarget }) => {
      setPace(currentTarget.value);
      // After a choice by mouse, Space and the arrows go back to calling.
      if (currentTarget.matches(":hover")) currentTarget.blur();
    }}
  >
    {PACES.map((seconds) => (
      <option key={seconds} value={seconds}>
        cada {seconds} s
      </option>
    ))}
  </select>
);

export function Countdown({ id }: { id: string }) {
  const left = timeLeft.value;
  const share = Math.min(1, (left ?? 0) / (1000 * pace()));
  return (
    <p
      class={left === null ? "countdown" : "countdown running"}
      id={id}
      role="timer"
      style={{ "--left": share }}
    >
      {left !== null && `Siguiente bola en ${Math.max(1, Math.ceil(left / 1000))} s`}
    </p>
  );
}
