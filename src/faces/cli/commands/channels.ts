import { Failure } from '../../../domain/errors.ts';
import { CHANNEL_OPTION, type Define } from '../define.ts';

const common = { group: 'Steer', writes: true } as const;

export function channelCommands(define: Define): void {
  const switches = [
    ['pause', 'Stop a channel, or all. Its slots are skipped, and its items wait', 'Paused'],
    ['resume', 'Restart a channel, or all', 'Running'],
  ] as const;
  for (const [name, summary, state] of switches) {
    define<{ channel?: string }>(`${name} [channel]`, {
      ...common,
      summary,
      urgent: name === 'pause',
      options: CHANNEL_OPTION,
      examples: [name, `${name} posts`],
      async run({ operations, runtime }, options, channel?: string) {
        const json = await operations[name](runtime, { ...options, channel: channel ?? options.channel });
        return { json, text: () => `${state}: ${json.channels.map((each) => each.name).join(', ')}.` };
      },
    });
  }

  define<{ published?: true; absent?: true }>('resolve <slot>', {
    ...common,
    summary: 'Settle an unconfirmed slot by hand, once you have looked at the destination',
    options: {
      '--published': 'the post is there',
      '--absent': 'it is not: the slot is breached, and its item returns to the queue',
      '--uri <uri>': 'where the post is, for the record',
    },
    examples: ['resolve posts-20270104T090000Z --absent'],
    async run({ operations, runtime }, { published, absent, ...options }, id) {
      if (published === absent) throw new Failure('usage', 'Give either --published or --absent.');
      const json = await operations.resolve(runtime, {
        id,
        as: published ? 'published' : 'absent',
        ...options,
      });
      return { json, text: () => `${id} is ${json.slot.state}.` };
    },
  });
}
