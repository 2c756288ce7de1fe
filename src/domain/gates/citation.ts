import type { Content, Item } from '../items/item.ts';
import { finding } from '../problems/finding.ts';
import { field, remedy, say } from '../problems/sentence.ts';
import type { Sibling } from '../sameness/history.ts';
import { traitsOf } from '../sameness/piece.ts';
import {
  describePiece,
  type Gate,
  type GateContext,
  publishedPiece,
  queuedPiece,
  refuse,
  wait,
} from './gate.ts';

const RELATIONS = ['improvement', 'divergence', 'regression'];

export const hasRelation = ({ relation = '' }: Content): boolean =>
  RELATIONS.includes(relation.toLowerCase());

/** The item that `sequel_to` names, in whatever state, if it is another of the same channel. */
export function originalOf({ id, channel, content }: Item, { items }: GateContext): Item | undefined {
  const original = items.get(content.sequel_to ?? '');
  return original?.channel === channel && original.id !== id ? original : undefined;
}

/** A piece may return to recent ground only as a declared sequel, and only after its original. */
export const citation: Gate = {
  name: 'citation',
  title: 'too like an earlier piece',
  cancelsSiblings: true,
  follows: ({ content }) => content.sequel_to,
  mayWait: ({ content }) => content.sequel_to !== undefined,

  check(item, context) {
    const { content } = item;
    const { channel, history, sendAt } = context;
    const { sequel_to: named, allowRepeat } = content;
    const original = originalOf(item, context);
    const isSequel = original !== undefined && (hasRelation(content) || allowRepeat);
    if (isSequel && original.state !== 'published') {
      const { id, state } = original;
      const words = `It is a sequel to ${id}, which is ${state} and has not gone out.`;
      return wait('awaits_original', words, { other: { id, state } });
    }
    if (allowRepeat) return undefined;

    let sibling: Sibling | undefined;
    for (const each of history.siblingsOf(traitsOf(content), sendAt - channel.siblingWindow)) {
      if (isSequel && each.piece.id === named) return undefined;
      sibling ??= each;
      if (!isSequel) break;
    }
    const facts = { other: sibling && publishedPiece(sibling.piece) };
    const opening = sibling
      ? `It is a sibling of ${describePiece(sibling.piece, channel)}: both ${sibling.likeness}. `
      : '';
    if (named === undefined)
      return sibling && refuse('sibling', say`${opening}${remedy('declare_sequel')}`, facts);
    const names = say`${opening}${field('sequel_to')} names ${named}`;
    if (isSequel) return sibling && refuse('wrong_original', say`${names}, which is not its sibling.`, facts);
    if (!original)
      return refuse('unknown_original', say`${names}, which is no other item of this channel.`, facts);
    const words = say`${opening}A sequel needs a ${field('relation')} (${RELATIONS.join(', ')}).`;
    return refuse('no_relation', words, facts);
  },

  note({ content }, { queue, items }) {
    if (content.allowRepeat || content.sequel_to) return undefined;
    for (const { piece, likeness } of queue?.siblingsOf(traitsOf(content), 0) ?? []) {
      if (items.get(piece.id)?.content.sequel_to) continue;
      const words = `It is a sibling of ${piece.id}, which is queued: both ${likeness}. Only the first to go out will.`;
      return finding('queued_sibling', words, { other: queuedPiece(piece) });
    }
    return undefined;
  },
};
