import { checksumOf } from '../../../domain/checksum.ts';
import type { Item } from '../../../domain/items/item.ts';
import type { Instant } from '../../../domain/time.ts';
import { LAPSED, mayStart } from '../../lease.ts';
import type { Destination } from '../../port.ts';
import { outcomeOf, readBack, readFence } from '../reading/read-back.ts';
import { boostOf, pathOfStatus, sentPostOf, statusSchema } from '../reading/statuses.ts';
import type { Account } from '../server/account.ts';
import { isInvalid } from '../server/api.ts';
import { orSetback } from '../server/setback.ts';
import type { Payload } from './payload.ts';

interface Attempt {
  item: Item;
  payload: Payload;
  fence: string;
  deadline?: Instant;
}

/** Sends the item's next post, in one request. */
export async function sendNext(
  account: Account,
  { item, payload, fence, deadline }: Attempt,
): ReturnType<Destination['send']> {
  const { api, clock } = account;
  const { posts = [] } = item;
  const next = payload[posts.length];
  if (!next) throw new Error(`Item ${item.id} has no post left to send.`);
  const { media, referred, isBoost, ...fields } = next;
  const parent = posts.at(-1) ?? referred;
  const json = { ...fields, media_ids: media.map(({ id }) => id), in_reply_to_id: parent?.id };
  // A second guard, on the servers that honour it. Nothing rests on it.
  const headers = { 'idempotency-key': checksumOf([item.id, item.recordKey, posts.length]) };

  if (!mayStart(readFence(fence).lease, clock.now(), deadline)) return LAPSED;
  const reply = await (isBoost && referred
    ? api('POST', `${pathOfStatus(referred.id)}/reblog`, { json: { visibility: fields.visibility } })
    : api('POST', 'v1/statuses', { json, headers }));
  const status = statusSchema.safeParse(reply.body).data;
  if (status && isBoost && referred) return outcomeOf(item, [boostOf(status, referred.id)]);
  if (status)
    return outcomeOf(
      item,
      posts[0] ? [posts[0], ...posts.slice(1), sentPostOf(status)] : [sentPostOf(status)],
    );

  const { reason, retryAt } = reply.trouble;
  const doubtful = { kind: 'doubtful', reason, retryAt } as const;
  if (reply.fate === 'unknown') return doubtful;
  if (reply.fate === 'failed') {
    // The request is over, so one look settles it, and there is no lease to wait out.
    const search = { fences: [fence], payload, ended: true };
    const found = await orSetback(() => readBack(account, item, search));
    if (found.kind === 'absent') return reply.trouble;
    return found.kind === 'unavailable' ? doubtful : found;
  }
  // The token has just been tried, and a server says 403 of a status that may not be boosted or answered.
  if (referred && (reply.status === 404 || reply.status === 403))
    return {
      kind: 'rejected',
      reason: `${referred.uri} is gone, or does not allow it. ${reason}`,
      remedy: 'change_reference',
    };
  if (reply.status === 404 && parent)
    return { kind: 'rejected', reason: `The post before it is gone. ${reason}` };
  if (!isInvalid(reply)) return reply.trouble;
  // Errors have no codes, and their words are translated. So an upload that has been swept is found by asking.
  for (const { id } of media) {
    const upload = await api('GET', `v1/media/${encodeURIComponent(id)}`);
    if (upload.status === 404) return { kind: 'stale_preparation', reason: `An upload is gone. ${reason}` };
  }
  return { kind: 'rejected', reason };
}
