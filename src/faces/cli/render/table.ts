import stringWidth from 'string-width';
import { type Colour, type Output, paint, plain } from '../terminal.ts';

const STATE_COLOURS: Record<string, Colour> = {
  published: 'green',
  substituted: 'cyan',
  in_flight: 'blue',
  claimed: 'blue',
  substitute_search: 'yellow',
  unconfirmed: 'yellow',
  held: 'yellow',
  expired: 'yellow',
  breached: 'red',
  gap: 'red',
  skipped: 'dim',
  cancelled: 'dim',
};

export const paintState = (output: Output, state: string): string =>
  paint(output, Object.hasOwn(STATE_COLOURS, state.trim()) ? STATE_COLOURS[state.trim()] : undefined, state);

/** In Latin, Greek and Cyrillic with their punctuation, a character is a column. Other text is slow to measure. */
const NARROW = /^[ -~\u00a0-\u00ac\u00ae-\u02ff\u0370-\u0482\u2010-\u2027€]*$/;

const widthOf = (text: string): number => (NARROW.test(text) ? text.length : stringWidth(text));

let graphemes: Intl.Segmenter | undefined;

/** The start of a text, to fit `width` columns. */
export function excerpt(text: string, width = 60): string {
  const start = plain(text.slice(0, 20 * width)).trim();
  if (NARROW.test(start)) return start.length <= width ? start : `${start.slice(0, width - 1)}…`;
  if (stringWidth(start) <= width) return start;
  // Slow to make, and most tables need none.
  graphemes ??= new Intl.Segmenter();
  let kept = '';
  let used = 0;
  for (const { segment } of graphemes.segment(start)) {
    used += widthOf(segment);
    if (used >= width) break;
    kept += segment;
  }
  return `${kept}…`;
}

/** Columns are named by the rows' keys. One that is empty throughout is left out. */
export function table(output: Output, rows: Record<string, string | number | null | undefined>[]): string {
  const columns = Object.keys(rows[0] ?? {})
    .map((name) => ({ name, cells: rows.map((row) => plain(String(row[name] ?? ''))) }))
    .filter(({ cells }) => cells.some(Boolean))
    .map(({ name, cells }, index, all) => {
      const texts = [name, ...cells];
      const widths = index === all.length - 1 ? [] : texts.map(widthOf);
      const width = widths.reduce((a, b) => Math.max(a, b), 0);
      return texts.map((text, row) => {
        const padded = text + ' '.repeat(width - (widths[row] ?? 0));
        if (row === 0) return paint(output, 'bold', padded);
        return name === 'STATE' ? paintState(output, padded) : padded;
      });
    });
  const line = (row: number) => columns.map((cells) => cells[row]).join('  ');
  return Array.from({ length: rows.length + 1 }, (_, row) => line(row).trimEnd()).join('\n');
}
