import type { Form } from '../../domain/corrections/evidence.ts';
import { wordingOf } from '../../domain/corrections/likeness.ts';
import { grouped, type Pairing, pairCorrections } from '../../domain/corrections/pair.ts';
import { type Content, type Item, isUnsent, type Placement } from '../../domain/items/item.ts';
import { nameOfImage } from '../../domain/items/post.ts';
import { isDerivedId, type Written } from '../../domain/items/provenance.ts';
import { picturesOf } from '../../domain/items/video.ts';
import type { Entry } from '../../intake/entry.ts';
import type { Belonging } from './belonging.ts';

export interface Correctable extends Belonging {
  item: Item;
}

/** A row in its place among the others: with the item that it is, or with none if it is new. */
export interface Placed {
  entry: Entry;
  file?: string;
  item?: Item;
}

/** Which of the new rows of one channel correct which of the items whose rows have gone. */
export function findCorrections(
  rows: Placed[],
  gone: Map<Item, Belonging>,
): Map<Entry, Pairing<Correctable>> {
  const fresh = rows.filter(({ item }) => !item);
  const correctable = [...gone]
    .filter(([item]) => isUnsent(item) || hasGoneOut(item))
    .map(([item, belonging]) => ({ ...belonging, item }))
    .sort(byRank);
  if (fresh.length === 0 || correctable.length === 0) return new Map();

  const kept = rows.flatMap(({ item, file }) => (item ? { item, file } : []));
  const isKept = new Set<object>(kept);
  const oldGaps = gaps([...kept, ...correctable].sort(byRank), (each) => isKept.has(each));
  const newGaps = gaps(rows, ({ item }) => item !== undefined);
  const olds = correctable.map((old) => {
    const { id, content, placement, row } = old.item;
    const form = formOf({ ...content, text: row?.text ?? content.text }, placement, row?.last);
    const isSent = hasGoneOut(old.item);
    return { ...old, ...form, gap: oldGaps.get(old), hasId: !isDerivedId(id), isSent };
  });
  const news = fresh.map((row) => {
    const { content, placement, written, givenId } = row.entry;
    return { ...row, ...formOf(content, placement, written), gap: newGaps.get(row), hasId: Boolean(givenId) };
  });
  const others = kept.map(({ item }) => wordingOf(item.content.text, []));
  return new Map([...pairCorrections(olds, news, others)].map(([{ entry }, pairing]) => [entry, pairing]));
}

/** A row sees its item as cancelled or expired once its returns or its rule have been stopped, though it did go out. */
const hasGoneOut = (item: Item): boolean =>
  item.state === 'published' || (!isUnsent(item) && item.publishedAt !== undefined);

/** Ranks are given out in the order of a file's rows. */
const byRank = ({ item: a }: { item: Item }, { item: b }: { item: Item }) =>
  Number(a.rank > b.rank) - Number(a.rank < b.rank);

function formOf(content: Content, { at, plannedFor }: Placement, written?: Written): Omit<Form, 'hasId'> {
  const pictures = picturesOf(content).map(nameOfImage);
  const time = plannedFor ?? at;
  return {
    says: JSON.stringify([content.text, pictures, content.repost]),
    wording: wordingOf(content.text, pictures),
    // The time as written still matches after a change of zone, or after the item was moved to another.
    times: time === undefined ? [] : [`@${time}`, ...(written ? [`@${written.placement}`] : [])],
    excuse: content.sequel_to ?? (content.allowRepeat && 'repeat'),
  };
}

/** Names, for each row that is not kept, the kept ones before and after it in its file. */
function gaps<Row extends { item?: Item; file?: string }>(rows: Row[], isKept: (row: Row) => boolean) {
  const found = new Map<Row, string>();
  for (const own of grouped(rows, ({ file }) => [file]).values()) {
    let before = '';
    let between: Row[] = [];
    const close = (after: string) => {
      if (before || after) for (const row of between) found.set(row, `${before}/${after}`);
      [before, between] = [after, []];
    };
    for (const row of own) {
      if (isKept(row)) close(row.item?.id ?? '');
      else between.push(row);
    }
    close('');
  }
  return found;
}
