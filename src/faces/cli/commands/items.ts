import { Failure } from '../../../domain/errors.ts';
import { approve } from '../../../operations/items/approve.ts';
import { edit } from '../../../operations/items/edit.ts';
import { move } from '../../../operations/items/move.ts';
import { cancel, hold, release } from '../../../operations/items/set-aside.ts';
import type { Fields, ResultOf } from '../../../operations/operation.ts';
import { commandFor } from '../command-for.ts';
import type { Session } from '../session.ts';

const common = {
  group: 'Change an item',
  text: ({ changed, item }: ResultOf<typeof edit>, { print }: Session) =>
    `${print.items([item])}${changed ? '' : '\nIt was already so.'}`,
};

export const ITEMS = [
  commandFor(edit, {
    ...common,
    args: '<id> [new-text]',
    without: ['fields'],
    flags: {
      '--text <text>': 'the new text',
      '--row <json>': ['fields to change; null removes one', 'object'],
    },
    examples: ['edit p17 "Better words"', `edit p17 --row '{"topic": "scheduling"}'`],
    input({
      newText,
      text: flag,
      row,
      ...rest
    }: {
      id: string;
      newText?: string;
      text?: string;
      row?: Fields;
    }) {
      const text = newText || flag;
      if (!text && !row) throw new Failure('usage', 'Give the new text, or the fields to change with --row.');
      if ([newText, flag, row?.text].filter(Boolean).length > 1)
        throw new Failure('usage', 'Give the text once.');
      return { ...rest, fields: { ...row, ...(text && { text }) } };
    },
  }),
  commandFor(move, {
    ...common,
    examples: ['move p17 --top', 'move p17 --at "2027-01-05 09:00"', 'move p17 --after p20'],
  }),
  commandFor(hold, { ...common, urgent: true, examples: ['hold p17'] }),
  commandFor(cancel, { ...common, urgent: true, examples: ['cancel p17'] }),
  commandFor(release, { ...common, examples: ['release p17'] }),
  commandFor(approve, {
    ...common,
    // --version is the program's own.
    renamed: { version: 'ifVersion' },
    examples: ['approve p17'],
  }),
];
