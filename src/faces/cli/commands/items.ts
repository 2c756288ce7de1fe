import { Failure } from '../../../domain/errors.ts';
import { approve } from '../../../operations/items/approve.ts';
import { edit } from '../../../operations/items/edit.ts';
import { move } from '../../../operations/items/move.ts';
import { cancel, hold, release } from '../../../operations/items/set-aside.ts';
import type { Fields, ResultOf } from '../../../operations/operation.ts';
import { unpublish } from '../../../operations/unpublish/unpublish.ts';
import { commandFor } from '../command-for.ts';
import { changeText } from '../render/changes.ts';
import type { Session } from '../session.ts';

const common = {
  group: 'Change an item',
  text: (result: ResultOf<typeof hold>, { print }: Session) => changeText(print, result),
};

/** For the commands that take several ids. One id gets the answer for one item. */
const several = {
  ...common,
  args: '<ids...>',
  without: ['id' as const],
  input: ({ ids, ifVersion, ...rest }: { ids: string[]; ifVersion?: string }) => ({
    ...rest,
    ...(ifVersion !== undefined && { version: ifVersion }),
    ...(ids.length === 1 ? { id: ids[0] } : { ids }),
  }),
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
  commandFor(hold, { ...several, urgent: true, examples: ['hold p17', 'hold p17 p18 p19'] }),
  commandFor(cancel, { ...several, urgent: true, examples: ['cancel p17', 'cancel launch@toots --all'] }),
  commandFor(unpublish, {
    group: common.group,
    examples: ['unpublish p17 --reason "wrong price"', 'unpublish launch@toots --all'],
    text: ({ changed, items }, { print }) => print.items(items) + (changed ? '' : '\nIt was already so.'),
  }),
  commandFor(release, { ...several, examples: ['release p17', 'release p17 p18'] }),
  commandFor(approve, {
    ...several,
    // --version is the program's own.
    renamed: { version: 'ifVersion' },
    examples: ['approve p17', 'approve p17 --withdraw'],
  }),
];
