import { finding } from '../problems/finding.ts';
import { field, say } from '../problems/sentence.ts';
import { nextTurn, returnsUntil, whyEnded, whyNoReturn } from '../recurring/evergreen.ts';
import { goesOutAsArticle } from '../sameness/piece.ts';
import { type Gate, refuse } from './gate.ts';

/** Only a timeless post may go out more than once, and only within its terms. */
export const repetition: Gate = {
  name: 'repetition',
  title: 'not to be repeated',
  endsAt: returnsUntil,
  check(item, { channel, sendAt, queue }) {
    const { content } = item;
    // At intake, that a return will find no slot before its end is no fault of the change.
    const ended = queue ? undefined : whyEnded(item, channel, sendAt);
    if (ended) return { action: 'expire', ...ended };
    if (!content.evergreen && !content.repeat) return undefined;
    const asked = field(content.evergreen ? 'evergreen' : 'repeat');
    if (content.evergreen && (content.repeat || item.origin?.reading)) {
      const words = say`${asked} and ${field('repeat')} cannot go together: one waits for a free slot, and the other has its own times. Keep one.`;
      return refuse('two_repeats', words);
    }
    if (content.source) {
      const words = say`${asked} cannot go with a ${field('source')}, which makes it timely: it would be stale the second time. Remove either. To keep the link without its date, put it in ${field('covers')}.`;
      return refuse('timely_repeat', words);
    }
    if (!goesOutAsArticle(content, channel)) return undefined;
    const words = say`${asked} cannot go on an article, which is published once. Remove it, and give it to a post that links to the article.`;
    return refuse('article_repeat', words);
  },

  note(item, { channel, sendAt }) {
    if (!item.content.evergreen || item.origin) return undefined;
    const ended = whyNoReturn(nextTurn(item, sendAt), channel, sendAt);
    const words = say`${field('evergreen')} will bring it back no more: its count or its end comes before its first rest is over.`;
    return ended && finding('never_returns', words);
  },
};
