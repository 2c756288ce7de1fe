import type { Content } from '../items/item.ts';
import { traitsOf } from '../sameness/piece.ts';
import { describePiece, type Gate, refuse } from './gate.ts';

const RELATIONS = ['improvement', 'divergence', 'regression'];

export const hasRelation = ({ relation = '' }: Content): boolean =>
  RELATIONS.includes(relation.toLowerCase());

/** A piece may return to recent ground only as a declared sequel, and only after its original. */
export const citation: Gate = {
  name: 'citation',
  check({ id, content }, { channel, history, original, sendAt }) {
    const { sequel_to: named, allowRepeat } = content;
    const isSequel = original !== undefined && original.id !== id && (hasRelation(content) || allowRepeat);
    if (isSequel && original.state !== 'published') {
      return {
        action: 'wait',
        reason: `It is a sequel to ${original.id}, which is ${original.state} and has not gone out.`,
      };
    }
    if (allowRepeat) return undefined;

    let sibling: string | undefined;
    for (const { piece, likeness } of history.siblingsOf(traitsOf(content), sendAt - channel.siblingWindow)) {
      if (isSequel && piece.id === named) return undefined;
      sibling ??= `It is a sibling of ${describePiece(piece, channel)}: both ${likeness}.`;
      if (!isSequel) break;
    }
    const relations = `"relation" (${RELATIONS.join(', ')})`;
    if (named === undefined)
      return sibling ? refuse(`${sibling} A follow-up needs "sequel_to" and a ${relations}.`) : undefined;
    if (isSequel)
      return sibling ? refuse(`${sibling} "sequel_to" names ${named}, which is not its sibling.`) : undefined;
    const fault =
      original && original.id !== id
        ? `A sequel needs a ${relations}.`
        : `"sequel_to" names ${named}, which is no other item of this channel.`;
    return refuse([sibling, fault].filter(Boolean).join(' '));
  },
};
