// Typed text, cleaned and measured as bingo/rules/text.py does, for what must be judged without the server.

const INVISIBLE = /(?![\s\x85])[\p{Cc}\p{Bidi_Control}\p{Surrogate}]|\ufeff/gu;

export const clean = (typed: string) =>
  typed
    .replace(INVISIBLE, "")
    .normalize("NFC")
    .replace(/[\s\x85]+/g, " ")
    .trim();

/** Whether it shows nothing. */
export const isBlank = (typed: string) =>
  /^[\s\p{Cf}\p{Default_Ignorable_Code_Point}\u2800\u{1d159}]*$/u.test(clean(typed));

/** In code points, as the server counts. */
export const length = (text: string) => [...text].length;

export const counted = (count: number, one: string, many: string) => `${count} ${count === 1 ? one : many}`;
