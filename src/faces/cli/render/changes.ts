import type { MovedView } from '../../../operations/changes/moved.ts';
import type { hold } from '../../../operations/items/set-aside.ts';
import type { ResultOf } from '../../../operations/operation.ts';
import { counted, type Printer } from './printer.ts';
import { excerpt } from './table.ts';

const MOVES_SHOWN = 5;

/** The answer of every command that changes items which are in already. */
export function changeText(print: Printer, result: ResultOf<typeof hold>): string {
  const { changed, item, items = [item], moved } = result;
  const already = !changed && `${items.length > 1 ? 'They were' : 'It was'} already so.`;
  return [print.items(items), already, movedText(print, moved)].filter(Boolean).join('\n');
}

/** The other items that a change moved: all of a few, or the soonest of many. It is empty if there are none. */
export function movedText(print: Printer, { count, later, earlier, partial, items }: MovedView): string {
  if (count === 0) return '';
  const ways = later && earlier ? `, ${later} later and ${earlier} earlier` : later ? ' later' : ' earlier';
  const rows = items.slice(0, MOVES_SHOWN).map(({ id, channel, text, from, to }) => ({
    ID: id,
    FROM: print.time(from, channel) || 'no slot',
    TO: print.time(to, channel) || 'no slot',
    TEXT: excerpt(text, 48),
  }));
  const soonest = count > rows.length ? `. The ${rows.length} soonest` : '';
  return `\nThis moves ${partial ? 'at least ' : ''}${counted(count, 'other item')}${ways}${soonest}:\n${print.table(rows)}`;
}
