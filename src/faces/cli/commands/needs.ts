import { needs } from '../../../operations/needs/needs.ts';
import { commandFor } from '../command-for.ts';
import { excerpt } from '../render/table.ts';

export const needsCommand = commandFor(needs, {
  examples: ['needs', 'needs --channel posts'],
  text: (result, { print }) =>
    print.byChannel(result.needs, ({ urgency, at, channel, itemId, text, message }) => ({
      URGENCY: urgency,
      TIME: print.time(at, channel),
      ITEM: itemId,
      TEXT: excerpt(text ?? '', 32),
      'WHAT TO DO': message,
    })) || 'Nothing needs you.',
});
