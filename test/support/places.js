/** The line and column, from 1, at which `needle` first stands in `text`. A byte order mark takes no column. */
export function placeIn(text, needle) {
  const index = typeof needle === 'number' ? needle : text.indexOf(needle);
  if (index < 0) throw new Error(`${needle} is not in the text.`);
  const lines = text
    .slice(0, index)
    .replace(/^\uFEFF/, '')
    .split(/\r\n?|\n/);
  return { line: lines.length, column: lines.at(-1).length + 1 };
}

export const placesOf = (diagnostics) => diagnostics.map(({ line, column }) => ({ line, column }));
