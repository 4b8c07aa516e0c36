// Whole numbers, as people in Spain type and read them.

/** NaN unless it is a whole number, with or without its thousands' point. */
export const wholeNumber = (typed: string): number =>
  /^(\d{1,9}|\d{1,3}[. ]\d{3})$/.test(typed.trim()) ? Number(typed.replace(/\D/g, "")) : Number.NaN;

export const withThousands = (number: number): string => number.toLocaleString("es-ES");
