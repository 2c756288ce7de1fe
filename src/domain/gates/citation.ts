import type { Item } from '../items/item.ts';
import { RELATIONS } from '../items/relations.ts';
import { finding } from '../problems/finding.ts';
import { field, remedy, say, technical } from '../problems/sentence.ts';
import { isResting } from '../recurring/evergreen.ts';
import type { History } from '../sameness/history.ts';
import { traitsOf } from '../sameness/piece.ts';
import { cite, filtersFor, namedOriginal, originalOf, refuseUntil } from './earlier-pieces.ts';
import { type Gate, type GateContext, refuse, wait } from './gate.ts';

/** A piece may not say the same again, and returns to recent ground only in a series or after its original. */
export const citation: Gate = {
  name: 'citation',
  title: 'too like an earlier piece',
  cancelsSiblings: true,
  follows: ({ content }) => content.sequel_to,
  mayWait: (item) => item.content.sequel_to !== undefined || isResting(item),

  check(item, context) {
    const { sequel_to: named, allowRepeat } = item.content;
    const original = originalOf(item, context);
    if (original && original.state !== 'published') {
      const { id, state } = original;
      const words = say`It is a sequel to ${technical(id, 'another item')}, which is ${state} and has not gone out.`;
      return wait('awaits_original', words, { other: { id, state } });
    }
    if (allowRepeat) return undefined;

    const clash = clashIn(context.history, item, context);
    const facts = { other: clash?.other };
    if (clash?.code === 'rehash' || named === undefined)
      return clash && refuseUntil(item, clash.until, clash.code, say`${clash.words} ${clash.advice}`, facts);
    const opening = clash ? say`${clash.words} ` : '';
    const names = say`${opening}${field('sequel_to')} names ${technical(named, 'one')}`;
    if (original) return clash && refuse('wrong_original', say`${names}, which is of another line.`, facts);
    if (!namedOriginal(item, context))
      return refuse('unknown_original', say`${names}, which is no other item of this channel.`, facts);
    const words = say`${opening}A sequel needs a ${field('relation')} (${RELATIONS.join(', ')}).`;
    return refuse('no_relation', words, facts);
  },

  note(item, context) {
    const { channel, history, queue } = context;
    if (item.content.allowRepeat || !queue) return undefined;
    const clash = clashIn(queue, item, context);
    if (clash) {
      const words = say`${clash.words} Only the first to go out will. ${clash.advice}`;
      return { ...finding('queued_sibling', words, { other: clash.other }), isClash: true };
    }
    const { recent, unrelated } = filtersFor(item, context);
    for (const pieces of [queue, history]) {
      const match = pieces.resembledBy(traitsOf(item, channel), (piece) => recent(piece) && unrelated(piece));
      if (!match) continue;
      const { words, other } = cite(match.piece, pieces, context);
      const message = say`It resembles ${words}: both ${match.likeness}. That does not stop it. ${remedy('declare_series')}`;
      return finding('resembles', message, { other });
    }
    return undefined;
  },
};

/** The piece that keeps the item from going out after it, if there is one, and what to do about that. */
function clashIn(pieces: History, item: Item, context: GateContext) {
  const traits = traitsOf(item, context.channel);
  const { unrepeatable, recent, unrelated } = filtersFor(item, context);
  const repeated = pieces.repeatedBy(traits, unrepeatable);
  // An exact repeat is the `duplicate` gate's, and one refusal is enough.
  if (repeated && !pieces.withText(traits, unrepeatable)) {
    const { words, other } = cite(repeated, pieces, context);
    const advice = say`Say what is new. ${remedy('allow_repeat')}`;
    return {
      code: 'rehash',
      words: say`It adds nothing to ${words}.`,
      advice,
      other,
      until: repeated.at + context.channel.duplicateWindow,
    };
  }
  const sibling = pieces.siblingOf(traits, (piece) => recent(piece) && unrelated(piece));
  if (!sibling) return undefined;
  const { words, other } = cite(sibling.piece, pieces, context);
  const advice = say`${remedy('follow_up', other.id)} ${remedy('declare_series')}`;
  return {
    code: 'sibling',
    words: say`It is a sibling of ${words}: both ${sibling.likeness}.`,
    advice,
    other,
    until: sibling.piece.at + context.channel.siblingWindow,
  };
}
