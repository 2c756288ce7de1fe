import * as z from 'zod';
import { SECOND } from '../../../domain/time.ts';
import type { Limits } from '../rules.ts';
import { type Api, bodyOf, lenient } from './api.ts';

/** Someone is waiting to add a post, and the limits that were learnt before will do. */
const timeout = 4 * SECOND;

const limit = lenient(z.int().positive());

const instanceSchema = z.object({
  version: z.string(),
  source_url: lenient(z.string()),
  max_toot_chars: limit,
  configuration: lenient(
    z.object({
      statuses: lenient(
        z.object({ max_characters: limit, max_media_attachments: limit, characters_reserved_per_url: limit }),
      ),
      media_attachments: lenient(
        z.object({
          description_limit: limit,
          image_size_limit: limit,
          image_matrix_limit: limit,
          video_size_limit: limit,
          video_matrix_limit: limit,
        }),
      ),
    }),
  ),
});

/** The limits that the server states. Older and smaller servers have only the first version of the address. */
export async function readLimits(api: Api): Promise<Limits> {
  const newer = await api('GET', 'v2/instance', { timeout });
  const isMissing =
    newer.status !== undefined && newer.status < 429 && !instanceSchema.safeParse(newer.body).success;
  const reply = isMissing ? await api('GET', 'v1/instance', { timeout }) : newer;
  const { version, source_url, max_toot_chars, configuration } = bodyOf(reply, instanceSchema);
  const { statuses, media_attachments: media } = configuration ?? {};
  // It states what a link counts for, as Mastodon does, and then counts links in full.
  const isGoToSocial = /gotosocial/i.test(`${version} ${source_url}`) || /^0\.\d+\.\d+/.test(version);
  const stated: Limits = {
    characters: statuses?.max_characters ?? max_toot_chars,
    perLink: isGoToSocial ? 0 : statuses?.characters_reserved_per_url,
    images: statuses?.max_media_attachments,
    imageBytes: media?.image_size_limit,
    imagePixels: media?.image_matrix_limit,
    videoBytes: media?.video_size_limit,
    videoPixels: media?.video_matrix_limit,
    alt: media?.description_limit,
    uploads: isGoToSocial || /compatible|snac/i.test(version) ? 0 : undefined,
  };
  return Object.fromEntries(Object.entries(stated).filter(([, value]) => value !== undefined));
}
