import type { Fields, Operation, ResultOf } from '../../operations/operation.ts';
import type { forecast } from '../../operations/reports/forecast.ts';
import type { queue } from '../../operations/reports/queue.ts';
import type { ItemView } from '../../operations/views.ts';
import type { Settings } from '../../settings/schema.ts';

/** How a tool that lists many entries differs from its operation, for a reader who pays by the character. */
interface Brief<Answer = Fields> {
  description?: string;
  defaults?: Fields;
  shorten(answer: Answer, input: Fields, settings: Settings): Fields;
}

const briefFor = <Op extends Operation>(brief: Brief<ResultOf<Op>>) => brief as Brief;

/** An entry does not name its channel where it could be no other. */
const channelOf = ({ channel }: { channel: string }, input: Fields, { channels }: Settings) =>
  input.channel !== undefined || (channels.size === 1 && channels.has(channel)) ? undefined : channel;

/** `show` gives the rest. */
function inBrief(item: ItemView, input: Fields, settings: Settings): Fields {
  const { id, title, text, thread, repost, publishedAt, unpublished } = item;
  const channel = channelOf(item, input, settings);
  const state = Array.isArray(input.state) && input.state.length === 1 ? undefined : item.state;
  if (item.state === 'published')
    return {
      id,
      channel,
      state,
      title,
      text,
      thread: thread?.map((post) => post.text),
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

export const BRIEFS: Record<string, Brief> = {
  queue: briefFor<typeof queue>({
    defaults: { newestFirst: true },
    shorten: (answer, input, settings) => ({
      ...answer,
      items: answer.items.map((item) => inBrief(item, input, settings)),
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
