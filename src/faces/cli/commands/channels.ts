import { Failure } from '../../../domain/errors.ts';
import { pause, resume } from '../../../operations/channels/pause.ts';
import { resolve } from '../../../operations/channels/resolve.ts';
import { commandFor } from '../command-for.ts';

const switchCommand = (operation: typeof pause, state: string) => {
  const { name, input } = operation.definition;
  const { dryRun: _, ...fields } = input;
  return commandFor(operation, {
    args: '[channel]',
    // As on other commands, the channel may also be a flag.
    fields,
    examples: [name, `${name} posts`],
    text: ({ channels }) => `${state}: ${channels.map((each) => each.name).join(', ')}.`,
  });
};

export const CHANNELS = [
  { ...switchCommand(pause, 'Paused'), urgent: true },
  switchCommand(resume, 'Running'),
  commandFor(resolve, {
    args: '<slot>',
    without: ['id', 'as'],
    flags: {
      '--published': 'the post is there',
      '--absent': 'it is not: the slot is breached, and its item returns to the queue',
    },
    examples: ['resolve posts-20270104T090000Z --absent'],
    input({ slot, published, absent, ...rest }: { slot: string; published?: true; absent?: true }) {
      if (published === absent) throw new Failure('usage', 'Give either --published or --absent.');
      return { id: slot, as: published ? 'published' : 'absent', ...rest } as const;
    },
    text: ({ slot }) => `${slot.id} is ${slot.state}.`,
  }),
];
