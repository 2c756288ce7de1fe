import type { Problem } from '../../domain/errors.ts';
import { headlineOf, shortened } from '../../domain/items/headline.ts';
import type { Item } from '../../domain/items/item.ts';
import { finding, type OtherItem } from '../../domain/problems/finding.ts';
import { field, remedy, say, technical } from '../../domain/problems/sentence.ts';
import type { Correctable } from './corrections.ts';

const NAMED_ONE_BY_ONE = 10;

const otherItem = ({ id, state, content }: Item): OtherItem => ({
  id,
  state,
  text: shortened(headlineOf(content), 80),
});

const idAndText = (item: Item) => `${item.id} ("${otherItem(item).text}")`;

/** The console quotes the other item under the sentence. */
const quoted = (item: Item) => technical(idAndText(item), 'this post');

export const corrects = (item: Item) =>
  finding(
    'row_changed',
    say`It takes the place of ${quoted(item)}, which is ${item.state} and whose row has gone. ${remedy('replace_old_form')}`,
    { other: otherItem(item) },
  );

export const correctsSent = (item: Item) =>
  finding(
    'sent_row_changed',
    say`It looks like an edit of ${quoted(item)}, which has gone out. ${remedy('accept_sent_edit')} To send it as a new post, give it an ${field('id')}.`,
    { other: otherItem(item), field: 'text' },
  );

export const notSentAgain = (item: Item) =>
  finding(
    'sent_row_changed',
    say`It was taken for an edit of ${quoted(item)}, which has gone out, and is not sent. To send it as a new post, give it an ${field('id')}.`,
    { other: otherItem(item), field: 'text' },
  );

export function unclear(items: Item[], maySync: boolean) {
  const [first] = items;
  const names = technical(items.slice(0, 3).map(idAndText).join(' or of '), 'this post');
  const way = maySync ? say` ${remedy('sync')}` : '';
  return finding(
    'unclear_correction',
    say`It may be a correction of ${names}, or a new row. Cancel what it replaces, or give it an ${field('id')} if it is new.${way}`,
    { other: first && otherItem(first), field: 'text' },
  );
}

export const replacedBy = (id: string) =>
  finding('id_changed', `Cancelled by an import: its row now has the id ${id}.`, { other: { id } });

export const EDIT_REPLACED = finding(
  'edit_replaced',
  'It had been edited since the last import. The row has changed too, and replaces that edit.',
);

/** Names the first few items whose rows have gone, and counts the rest. */
export function goneWarnings(gone: Correctable[]): Problem[] {
  const warnings: Problem[] = gone.slice(0, NAMED_ONE_BY_ONE).map(({ item, from, file }) => ({
    itemId: item.id,
    ...(from === 'these'
      ? finding(
          'row_gone',
          say`The row "${otherItem(item).text ?? ''}" has left ${file ?? ''}, and it will still go out. ${remedy('sync')}`,
        )
      : finding(
          'row_may_have_gone',
          `"${otherItem(item).text}" was imported together with these rows, is not among them, and will still go out. Its file is not on record, so cancel it yourself if its row has gone.`,
        )),
  }));
  const more = gone.length - warnings.length;
  if (more > 0) warnings.push(finding('row_gone', `The same goes for ${more} more.`));
  return warnings;
}
