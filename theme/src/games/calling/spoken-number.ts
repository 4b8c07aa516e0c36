const BELOW_THIRTY = (
  "cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciséis diecisiete " +
  "dieciocho diecinueve veinte veintiuno veintidós veintitrés veinticuatro veinticinco veintiséis veintisiete " +
  "veintiocho veintinueve"
).split(" ");
const FROM_THIRTY = "treinta cuarenta cincuenta sesenta setenta ochenta noventa".split(" ");

/** A ball from 1 to 90, as a hall's caller says it. It is in words, or a voice would read «3, 7» as a decimal. */
export function spokenNumber(number: number): string {
  const [tens, units] = [Math.floor(number / 10), number % 10];
  if (!tens) return `el ${BELOW_THIRTY[units]}`;
  const whole = BELOW_THIRTY[number] ?? FROM_THIRTY[tens - 3] + (units ? ` y ${BELOW_THIRTY[units]}` : "");
  return `${whole}: ${BELOW_THIRTY[tens]}, ${BELOW_THIRTY[units]}`;
}
