/**
 * The number of columns that gives a board of this size, in pixels, its largest figures.
 * Rows of ten or five are easier to search, so they win over others that are only a little larger.
 */
export function bestGrid(
  faces: string[],
  width: number,
  height: number,
): { columns: number; fontSize: number } {
  const digits = Math.max(2, ...faces.map((face) => face.length));
  const fontSize = (columns: number) =>
    Math.min(width / columns / (0.5 * digits + 0.55), (0.74 * height) / Math.ceil(faces.length / columns));
  const merit = (columns: number) =>
    fontSize(columns) * (columns % 10 === 0 ? 1.3 : columns % 5 === 0 ? 1.06 : 1);
  const columns = faces.reduce((best, _, index) => (merit(index + 1) > merit(best) ? index + 1 : best), 1);
  return { columns, fontSize: fontSize(columns) };
}
