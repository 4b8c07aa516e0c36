import { figure, percent, placeOf, type Trouble } from "./figures";
import "./ranking.css";

export const Ranking = ({ ranked }: { ranked: Trouble[] }) => (
  <>
    <p class="hint">De los cartones que llevan cada casilla, cuántos la tienen marcada.</p>
    <ol class="ledger ranking">
      {ranked.map((trouble) => (
        <Row key={trouble.id} trouble={trouble} place={placeOf(trouble, ranked)} />
      ))}
    </ol>
  </>
);

function Row({ trouble, place }: { trouble: Trouble; place: number }) {
  const { text, dealt, suffered, caused } = trouble;
  return (
    <li value={place}>
      <span class="ranking-place" aria-hidden="true">
        {place}
      </span>
      <span class="ranking-text">{text}</span> <b class="ranking-percent">{percent(trouble)}&nbsp;%</b>{" "}
      <span class="ranking-bar" aria-hidden="true">
        <i class="suffered" style={{ width: `${(100 * suffered) / dealt}%` }} />
        <i class="caused" style={{ width: `${(100 * caused) / dealt}%` }} />
      </span>
      <span class="ranking-counts">
        <span>
          <i class="suffered" /> Sufrida en {figure(suffered)}
          {caused > 0 && " y"}
        </span>{" "}
        {caused > 0 && (
          <span>
            <i class="caused" /> causada en {figure(caused)},
          </span>
        )}{" "}
        <span>de {figure(dealt)}</span>
      </span>
    </li>
  );
}
