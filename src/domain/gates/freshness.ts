import type { Item } from '../items/item.ts';
import type { Channel } from '../schedule/channel.ts';
import { localTime } from '../schedule/local-time.ts';
import { type Instant, span } from '../time.ts';
import type { Gate } from './gate.ts';

/** The last instant at which a timely item may go out. */
export const freshUntil = ({ dating }: Item, { freshness }: Channel): Instant | undefined =>
  dating?.kind === 'dated' ? dating.at + freshness : undefined;

/** Age counts to when the item really goes out, which in a queue that runs behind is not its label. */
export const freshness: Gate = {
  name: 'freshness',
  check({ dating }, { channel, sendAt, queue }) {
    const margin = queue ? channel.freshnessMargin : 0;
    if (dating?.kind !== 'dated' || sendAt - dating.at <= channel.freshness - margin) return undefined;
    const limit = `${span(channel.freshness)}${margin > 0 ? `, less a margin of ${span(margin)}` : ''}`;
    const when = localTime(sendAt, channel.timezone);
    const reason = `The source would be ${span(sendAt - dating.at)} old when this goes out, on ${when}, and the limit is ${limit}.`;
    return { action: 'expire', reason };
  },
};
