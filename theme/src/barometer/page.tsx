import { dayName, figure, monthName, ranking } from "./figures";
import { Ranking } from "./ranking";
import { Share } from "./share";
import { type Barometer, failure, goTo, load, month, shown } from "./showing";
import "./page.css";

type Pool = { id: string; text: string }[];

export function Page({ pool }: { pool: Pool }) {
  const now = shown.value;
  return (
    <>
      <div role="status">{failure.value && <Failure {...failure.value} />}</div>
      {now && (
        <div class="barometer" aria-busy={now.month !== month.value}>
          {now.barometer.months.length + now.month.length > 0 && <Months {...now} />}
          <Figures {...now} pool={pool} />
        </div>
      )}
    </>
  );
}

const Failure = ({ message, canRetry }: { message: string; canRetry: boolean }) => (
  <p class="notice">
    {message}{" "}
    <button type="button" class="link" onClick={canRetry ? load : () => goTo("")}>
      {canRetry ? "Volver a pedir las cifras" : "Ver el más reciente"}
    </button>
  </p>
);

function Months(props: { month: string; barometer: Barometer }) {
  const months = [...new Set([props.month, ...props.barometer.months])].filter(Boolean).sort().reverse();
  return (
    <p class="months">
      <label for="month">Mes</label>
      <select id="month" value={month.value} onChange={(event) => goTo(event.currentTarget.value)}>
        <option value="">El más reciente</option>
        {months.map((each) => (
          <option key={each} value={each}>
            {monthName(each)}
          </option>
        ))}
      </select>
    </p>
  );
}

function Figures({ month, barometer, pool }: { month: string; barometer: Barometer; pool: Pool }) {
  const ranked = ranking(barometer.situations);
  if (!barometer.month || !barometer.at || ranked.length === 0) {
    return (
      <p class="notice">
        {month
          ? "De ese mes no constan cartones suficientes para dar cifras."
          : "Aún no constan cartones suficientes para dar cifras. Marca el tuyo, que todo suma."}
      </p>
    );
  }
  const unranked = pool.filter(({ id }) => !ranked.some((each) => each.id === id));
  return (
    <>
      <section class="sheet">
        <div class="ranking-head">
          <div>
            <h2>{monthName(barometer.month)}</h2>
            <p class="hint">
              {figure(barometer.cards)} cartones, a {dayName(barometer.at)}
            </p>
          </div>
          <Share key={month} month={month} name={barometer.month} worst={ranked[0]} />
        </div>
        <Ranking ranked={ranked} />
      </section>
      {unranked.length > 0 && (
        <section class="sheet">
          <h2>Sin datos suficientes</h2>
          <p class="hint">Constan en pocos cartones. Eso no quiere decir que no pasen.</p>
          <ul class="ledger">
            {unranked.map(({ id, text }) => (
              <li key={id}>{text}</li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
