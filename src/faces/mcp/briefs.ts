import { shortened } from '../../domain/items/headline.ts';
import { bestHours, type EngagementReport } from '../../operations/engagement/report.ts';
import type { CountedItemView } from '../../operations/engagement/views.ts';
import type { Fields, Operation, ResultOf } from '../../operations/operation.ts';
import type { forecast } from '../../operations/reports/forecast.ts';
import type { queue } from '../../operations/reports/queue.ts';
import type { report } from '../../operations/reports/report.ts';
import type { Settings } from '../../settings/schema.ts';

/** How a tool that lists many entries differs from its operation, for a reader who pays by the character. */
interface Brief<Answer = Fields> {
  description?: string;
  defaults?: Fields;
  shorten(answer: Answer, input: Fields, settings: Settings): Fields;
}

const MOST_RANKED = 10;

const briefFor = <Op extends Operation>(brief: Brief<ResultOf<Op>>) => brief as Brief;

/** An entry does not name its channel where it could be no other. */
const channelOf = ({ channel }: { channel: string }, input: Fields, { channels }: Settings) =>
  input.channel !== undefined || (channels.size === 1 && channels.has(channel)) ? undefined : channel;

/** `show` gives the rest. */
function inBrief(item: CountedItemView, input: Fields, settings: Settings): Fields {
  const { id, title, text, thread, repost, publishedAt, unpublished } = item;
  const channel = channelOf(item, input, settings);
  const state = Array.isArray(input.state) && input.state.length === 1 ? undefined : item.state;
  const engagement = item.engagement && { ...item.engagement, total: undefined, readAt: undefined };
  if (item.state === 'published')
    return {
      id,
      channel,
      state,
      title,
      text,
      thread: thread?.map((post) => post.text),
      engagement,
      repost,
      publishedAt,
      unpublished,
    };
  const { version: _version, storedImages: _copies, file: _file, slotId: _slot, ...kept } = item;
  return {
    ...kept,
    channel,
    state,
    approved: item.approved || undefined,
    estimated: item.estimated || undefined,
  };
}

/** Of each channel: the best hours and categories, with only the figures that rank them. */
function engagementInBrief(whole: EngagementReport, input: Fields, settings: Settings): Fields {
  const named = <Entry extends { channel: string }>(entry: Entry) => ({
    ...entry,
    channel: channelOf(entry, input, settings),
  });
  const ranking = (entry: EngagementReport['categories' | 'hours'][number]) => {
    const { likes: _likes, reposts: _reposts, replies: _replies, quotes: _quotes, ...kept } = entry;
    return { ...named(kept), unknown: kept.unknown || undefined };
  };
  const names = whole.channels.map(({ channel }) => channel);
  return {
    channels: whole.channels,
    items: whole.items.map(({ uri: _uri, readAt: _readAt, ...item }) => ({
      ...named(item),
      text: shortened(item.text, 100),
    })),
    categories: names
      .flatMap((name) => whole.categories.filter(({ channel }) => channel === name).slice(0, MOST_RANKED))
      .map(ranking),
    hours: names.flatMap((name) => bestHours(whole, name, MOST_RANKED)).map(ranking),
  };
}

export const BRIEFS: Record<string, Brief> = {
  queue: briefFor<typeof queue>({
    defaults: { newestFirst: true },
    shorten: (answer, input, settings) => ({
      ...answer,
      items: answer.items.map((item) => inBrief(item, input, settings)),
    }),
  }),
  report: briefFor<typeof report>({
    defaults: { best: 5 },
    shorten: (answer, input, settings) => ({
      ...answer,
      engagement: engagementInBrief(answer.engagement, input, settings),
    }),
  }),
  forecast: briefFor<typeof forecast>({
    description:
      'Show what goes out when. One more item fills a slot whose state is "gap". "refusals" lists items that a gate will stop, and "waiting" those that wait for approval, another item or a free slot.',
    shorten: (answer, input, settings) => ({
      ...answer,
      // A slot's id is only its channel and its time again.
      slots: answer.slots.map(({ id: _, ...slot }) => ({
        ...slot,
        channel: channelOf(slot, input, settings),
        // Nothing has gone wrong yet: one more item fills it.
        ...(slot.state === 'breached' && { state: 'gap' }),
      })),
    }),
  }),
};
