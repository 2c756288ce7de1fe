import * as z from 'zod';
import { HOUR } from '../../../src/domain/time.ts';
import { type Answer, type Call, NOT_FOUND, type State } from './state.ts';
import { LINK, MENTION, viewOf } from './view.ts';

const inputSchema = z.object({
  status: z.string().trim().default(''),
  media_ids: z.array(z.string()).default([]),
  in_reply_to_id: z.string().optional(),
  spoiler_text: z.string().default(''),
  sensitive: z.boolean().default(false),
  // An account's own default need not be public.
  visibility: z.enum(['public', 'unlisted', 'private', 'direct']).default('private'),
  language: z.string().optional(),
});

type Input = z.output<typeof inputSchema>;

const graphemes = new Intl.Segmenter();

function lengthOf({ mode }: State, { status, spoiler_text }: Input): number {
  if (mode.countsAsWritten) return [...(spoiler_text + status)].length;
  return [...graphemes.segment(spoiler_text + status.replace(LINK, 'x'.repeat(23)).replace(MENTION, '@$1'))]
    .length;
}

/**
 * The key is looked at when a request begins, and stored when it ends. What this returns ends the request, so two
 * can be made to overlap.
 */
export function beginPost(state: State, { json, headers }: Call): () => Answer {
  const { mode, keys, lockedKeys } = state;
  const input = inputSchema.safeParse(json).data;
  if (!input) return () => [400, { error: 'A parameter is wrong' }];
  if (input.in_reply_to_id && !state.find(input.in_reply_to_id)) return () => NOT_FOUND;
  const key = mode.repeat === 'posts_again' ? '' : String(headers['idempotency-key'] ?? '');
  if (key && mode.locksKey && lockedKeys.has(key))
    return () => [503, { error: 'There was a temporary problem' }];
  const used = key && keys.get(key);
  if (used && state.now() < used.at + HOUR) {
    const first = state.find(used.id);
    if (!first) return () => NOT_FOUND;
    return () =>
      mode.repeat === 'error_500' ? [500, { error: 'Internal Server Error' }] : [200, viewOf(state, first)];
  }
  lockedKeys.add(key);
  return () => {
    lockedKeys.delete(key);
    return save(state, input, key);
  };
}

function save(state: State, input: Input, key: string): Answer {
  const { mode } = state;
  const media = input.media_ids.flatMap((id) => state.media.get(id) ?? []).filter((each) => !each.isAttached);
  if (media.length < input.media_ids.length) return state.invalid('Media not found or already attached');
  if (media.some(({ working }) => working > 0)) return state.invalid('Files have not finished processing');
  if (media.length > mode.attachments)
    return state.invalid(`Cannot attach more than ${mode.attachments} files`);
  if (!input.status && media.length === 0) return state.invalid("Validation failed: Text can't be blank");
  if (lengthOf(state, input) > mode.characters)
    return state.invalid(`Validation failed: Text character limit of ${mode.characters} exceeded`);

  for (const attachment of media) attachment.isAttached = true;
  const status = state.post({
    text: input.status,
    spoiler: input.spoiler_text,
    sensitive: input.sensitive || input.spoiler_text !== '',
    visibility: input.visibility,
    language: input.language?.split('-')[0] ?? null,
    parent: input.in_reply_to_id ?? null,
    media,
  });
  if (key) state.keys.set(key, { id: status.id, at: status.at });
  return [200, viewOf(state, status)];
}
