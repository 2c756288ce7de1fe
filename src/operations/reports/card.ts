import * as z from 'zod';
import { SECOND } from '../../domain/time.ts';
import { defineOperation } from '../operation.ts';
import { maybeText } from '../views.ts';

const TIMEOUT = 8 * SECOND;

/** For the console, which may load nothing from another site. It is read by the code that a slot uses. */
export const card = defineOperation(
  {
    name: 'card',
    summary: 'Give the link card that a page would get.',
    scope: 'read',
    faces: ['http'],
    input: { url: z.string().max(2000) },
    output: {
      card: z
        .object({ title: z.string(), description: z.string(), image: maybeText.describe('A data: URL.') })
        .nullable(),
      cause: maybeText.describe('Why there is no card.'),
    },
  },
  async ({ settings, fetch }, { url }) => {
    const { readCard } = await import('../../media/card.ts');
    const found = await readCard(url, { allowHosts: settings.network.allowHosts, timeout: TIMEOUT, fetch });
    if ('cause' in found) return { card: null, cause: found.cause };
    const { title, description, thumb } = found;
    const image = thumb
      ? `data:${thumb.mimeType};base64,${Buffer.from(thumb.bytes).toString('base64')}`
      : null;
    return { card: { title, description, image }, cause: null };
  },
);
