import type { OtherItem } from '../problems/finding.ts';
import { remedy, say } from '../problems/sentence.ts';
import { pieceOf, traitsOf } from '../sameness/piece.ts';
import { hasRelation, originalOf } from './citation.ts';
import { describePiece, type Gate, publishedPiece, queuedPiece, refuse } from './gate.ts';

const repeats = (what: 'text' | 'source', described: string, other: OtherItem) =>
  refuse(`same_${what}`, say`It has the same ${what} as ${described}. ${remedy('allow_repeat')}`, {
    field: what,
    other,
  });

/** The same text, or the same source, as anything that the channel has ever published. */
export const duplicate: Gate = {
  name: 'duplicate',
  title: 'already published',
  check(item, context) {
    const { content } = item;
    const { channel, history, queue } = context;
    if (content.allowRepeat) return undefined;
    const traits = traitsOf(content);
    const sameText = history.withText(traits);
    if (sameText) return repeats('text', describePiece(sameText, channel), publishedPiece(sameText));
    const queued = queue?.withText(traits);
    if (queued) return repeats('text', `${queued.id}, which is queued`, queuedPiece(queued));

    const sameSource = history.withSource(traits);
    const original = originalOf(item, context);
    const inherited = original && hasRelation(content) && pieceOf(original, 0).source === traits.source;
    if (!sameSource || inherited) return undefined;
    return repeats('source', describePiece(sameSource, channel), publishedPiece(sameSource));
  },
};
