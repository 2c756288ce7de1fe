import type { hold } from '../../../operations/items/set-aside.ts';
import type { ResultOf } from '../../../operations/operation.ts';
import type { Printer } from './printer.ts';

/** The answer of every command that changes items which are in already. */
export function changeText(print: Printer, { changed, item, items = [item] }: ResultOf<typeof hold>): string {
  const already = !changed && `${items.length > 1 ? 'They were' : 'It was'} already so.`;
  return [print.items(items), already].filter(Boolean).join('\n');
}
