import type { Item } from '../items/item.ts';
import type { Channel } from '../schedule/channel.ts';
import { localTime } from '../schedule/local-time.ts';
import { type Instant, span } from '../time.ts';
import { expire, type Gate } from './gate.ts';

/** Intake keeps a margin, so that an item survives a small delay. */
const marginOf = (channel: Channel, atIntake: boolean): number => (atIntake ? channel.freshnessMargin : 0);

const freshUntil = ({ dating }: Item, channel: Channel, atIntake: boolean): Instant | undefined =>
  dating?.kind === 'dated' ? dating.at + channel.freshness - marginOf(channel, atIntake) : undefined;

/** Age counts to when the item really goes out, which in a queue that runs behind is not its label. */
export const freshness: Gate = {
  name: 'freshness',
  title: 'too old',
  passesUntil: freshUntil,
  check({ dating }, { channel, sendAt, queue }) {
    const margin = marginOf(channel, queue !== undefined);
    if (dating?.kind !== 'dated' || sendAt - dating.at <= channel.freshness - margin) return undefined;
    const limit = `${span(channel.freshness)}${margin > 0 ? `, less a margin of ${span(margin)}` : ''}`;
    const when = localTime(sendAt, channel.timezone);
    return expire(
      'stale',
      `The source would be ${span(sendAt - dating.at)} old when this goes out, on ${when}, and the limit is ${limit}.`,
    );
  },
};
