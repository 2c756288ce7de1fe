import { remedy, say } from '../problems/sentence.ts';
import { isResting } from '../recurring/evergreen.ts';
import { traitsOf } from '../sameness/piece.ts';
import { cite, filtersFor, refuseUntil } from './earlier-pieces.ts';
import { type Gate, refuse } from './gate.ts';

/** The same text, or the same source, as something that the channel has published within `duplicateWindow`. */
export const duplicate: Gate = {
  name: 'duplicate',
  title: 'already published',
  mayWait: isResting,
  check(item, context) {
    if (item.content.allowRepeat) return undefined;
    const { channel, history, queue } = context;
    const traits = traitsOf(item, channel);
    const { unrepeatable, unrelated } = filtersFor(item, context);
    for (const pieces of queue ? [history, queue] : [history]) {
      const piece = pieces.withText(traits, unrepeatable);
      if (!piece) continue;
      const { words, other } = cite(piece, pieces, context);
      const message = say`It has the same text as ${words}. ${remedy('allow_repeat')}`;
      return refuseUntil(item, piece.at + channel.duplicateWindow, 'same_text', message, {
        field: 'text',
        other,
      });
    }

    // A sequel or an instalment may go back to the source of the last piece that used it.
    const piece = history.withSource(traits, unrepeatable);
    if (!piece || !unrelated(piece)) return undefined;
    const { words, other } = cite(piece, history, context);
    const message = say`It has the same source as ${words}. ${remedy('follow_up', piece.id)}`;
    return refuse('same_source', message, { field: 'source', other });
  },
};
