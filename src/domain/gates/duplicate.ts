import { pieceOf, traitsOf } from '../sameness/piece.ts';
import { hasRelation } from './citation.ts';
import { describePiece, type Gate, refuse } from './gate.ts';

const ADVICE = 'To repeat it on purpose, give a reason in "allowRepeat".';

/** The same text, or the same source, as anything that the channel has ever published. */
export const duplicate: Gate = {
  name: 'duplicate',
  check({ content }, { channel, history, original, queue }) {
    if (content.allowRepeat) return undefined;
    const traits = traitsOf(content);
    const sameText = history.withText(traits);
    if (sameText) return refuse(`It has the same text as ${describePiece(sameText, channel)}. ${ADVICE}`);
    const queued = queue?.withText(traits);
    if (queued) return refuse(`It has the same text as ${queued.id}, which is queued. ${ADVICE}`);

    const sameSource = history.withSource(traits);
    const inherited = original && hasRelation(content) && pieceOf(original, 0).source === traits.source;
    if (!sameSource || inherited) return undefined;
    return refuse(`It has the same source as ${describePiece(sameSource, channel)}. ${ADVICE}`);
  },
};
