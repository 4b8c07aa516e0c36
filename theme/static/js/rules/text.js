// Typed text, cleaned and measured as bingo/rules/text.py does, for what must be judged without the server.

export const MAX_NICK = 32;

const INVISIBLE = /(?![\s\x85])[\p{Cc}\p{Bidi_Control}\p{Surrogate}]|\ufeff/gu;

/** @param {string} typed */
export const clean = (typed) =>
  typed
    .replace(INVISIBLE, "")
    .normalize("NFC")
    .replace(/[\s\x85]+/g, " ")
    .trim();

/**
 * Whether it shows nothing.
 * @param {string} typed
 */
export const isBlank = (typed) =>
  /^[\s\p{Cf}\p{Default_Ignorable_Code_Point}\u2800\u{1d159}]*$/u.test(clean(typed));

/**
 * In code points, as the server counts.
 * @param {string} text
 */
export const length = (text) => [...text].length;

/**
 * @param {number} count
 * @param {string} one
 * @param {string} many
 */
export const counted = (count, one, many) => `${count} ${count === 1 ? one : many}`;
