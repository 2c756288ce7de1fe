import { Failure, type Problem } from '../../../domain/errors.ts';
import type { ItemView } from '../../../operations/views.ts';
import { asObject, type Define, FORCE_OPTION, type Outcome } from '../define.ts';
import { renderPreview } from '../render/preview.ts';
import type { Session } from '../session.ts';

const common = { group: 'Change an item', writes: true } as const;

const changed = (
  { print }: Session,
  json: { changed: boolean; item: ItemView; warnings: Problem[] },
): Outcome => ({
  json,
  text: () => `${print.items([json.item])}${json.changed ? '' : '\nIt was already so.'}`,
});

export function itemCommands(define: Define): void {
  define<{ row?: Record<string, unknown>; channel?: string }>('preview [id-or-text]', {
    group: 'Keep the stock',
    summary: 'Show exactly what would be sent for an item, a text or a row',
    options: {
      '--row <json>': ['a whole input row', asObject],
      '-c, --channel <name>': 'the channel of a text or a row, if there is more than one',
    },
    examples: [
      'preview p17',
      'preview "Worth a read https://example.com/a"',
      `preview --row '{"text": "Look", "images": ["shed.jpg"]}' --json`,
    ],
    async run({ operations, runtime, print }, options, idOrText?: string) {
      if ((idOrText === undefined) === (options.row === undefined))
        throw new Failure(
          'usage',
          "Give an item's id, a text, or a whole row with --row, and only one of them.",
        );
      const json = await operations.preview(runtime, { idOrText, ...options });
      return { json, text: () => renderPreview(print, json) };
    },
  });

  define<{ text?: string; row?: Record<string, unknown> }>('edit <id> [text]', {
    ...common,
    summary: 'Change what an item says',
    options: {
      '--text <text>': 'the new text',
      '--row <json>': ['fields to change; null removes one', asObject],
      ...FORCE_OPTION,
    },
    examples: ['edit p17 "Better words"', `edit p17 --row '{"topic": "scheduling"}'`],
    async run(session, { row, text: option, ...flags }, id, text?: string) {
      if (!text && !option && !row)
        throw new Failure('usage', 'Give the new text, or the fields to change with --row.');
      if ([text, option, row?.text].filter(Boolean).length > 1)
        throw new Failure('usage', 'Give the text once.');
      const newText = text || option;
      const fields = { ...row, ...(newText && { text: newText }) };
      return changed(session, await session.operations.edit(session.runtime, { id, fields, ...flags }));
    },
  });

  define('move <id>', {
    ...common,
    summary: "Change an item's lane or its place in the queue",
    options: {
      '--at <time>': 'pin it to this time',
      '--planned-for <time>': 'send it once this time has come',
      '--reserve': 'keep it as a substitute',
      '--open': 'drop its pin, label or place in the reserve',
      '--top': 'put it first in its lane',
      '--bottom': 'put it last in its lane',
      '--before <id>': "put it just before this item, in that item's lane",
      '--after <id>': "put it just after this item, in that item's lane",
      ...FORCE_OPTION,
    },
    examples: ['move p17 --top', 'move p17 --at "2027-01-05 09:00"', 'move p17 --after p20'],
    run: async (session, options, id) =>
      changed(session, await session.operations.move(session.runtime, { id, ...options })),
  });

  const reason = { '--reason <text>': 'why, for its trail' };
  const simple = [
    ['hold', 'Keep an item back until it is released', reason],
    ['cancel', 'Withdraw an item. It is kept, and can be released', reason],
    ['release', 'Return a held, cancelled or expired item to the queue', FORCE_OPTION],
    ['approve', 'Let an item go out as it now stands. An edit voids this', FORCE_OPTION],
  ] as const;
  for (const [name, summary, options] of simple) {
    define(`${name} <id>`, {
      ...common,
      summary,
      options,
      urgent: name === 'hold' || name === 'cancel',
      examples: [`${name} p17`],
      run: async (session, flags, id) =>
        changed(session, await session.operations[name](session.runtime, { id, ...flags })),
    });
  }
}
