import { createHmac } from 'node:crypto';
import { checksumOf } from '../../domain/checksum.ts';
import type { Item } from '../../domain/items/item.ts';
import { type Instant, rfc3339, SECOND } from '../../domain/time.ts';
import type { HttpReply, NoReply } from '../../net/http.ts';
import { openedAhead } from '../../net/opened-ahead.ts';
import { isSuccess, retryAfter } from '../../net/reply.ts';
import { bytesOfAll } from '../articles/parcel.ts';
import { type KeyedDestination, secretSource, unavailable } from '../keyed.ts';
import type { Access } from '../kind.ts';
import { endOfLeases, LAPSED, leaseFrom, mayStart } from '../lease.ts';
import type { Doubtful, Rejected, Unavailable } from '../port.ts';
import { bodyOf, type Event, eventOf } from './event.ts';
import { credentialOf, type WebhookTarget } from './target.ts';

const SECRET = {
  form: /^whsec_[A-Za-z0-9+/]{32,}={0,2}$/,
  advice:
    'A signing secret is whsec_ and then at least 24 random bytes in base64. ' +
    '`echo whsec_$(openssl rand -base64 32)` makes one.',
};

/** A delivery is given time for this pace, on top of its timeout. */
const BYTES_PER_MILLISECOND = 1000;

/** Not 400, which is also what many receivers say to a bad signature. */
const BLAMES_THE_ITEM = [413, 422];
/** Some receivers redirect once they have acted, and 409 may mean that they already hold the key. */
const MAY_HAVE_ACTED = [302, 303, 409];

/** A record key is unique only in its channel, and an id may hold the full stop that delimits the signed text. */
const messageId = ({ id, recordKey }: Item): string => `msg_${checksumOf([id, recordKey])}`;

/** The specification's own library would refuse a secret whose base64 has no padding. The tests verify with it. */
function signedHeaders(secret: string, id: string, body: string | Buffer, now: Instant) {
  const timestamp = String(Math.floor(now / SECOND));
  const key = Buffer.from(secret.replace('whsec_', ''), 'base64');
  const signature = createHmac('sha256', key).update(`${id}.${timestamp}.`).update(body).digest('base64');
  return {
    'content-type': 'application/json',
    'user-agent': 'slotline',
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': `v1,${signature}`,
  };
}

/** A reason quotes nothing that the receiver said, which often repeats the address. */
function failure(answer: HttpReply | NoReply, id: string, now: Instant): Rejected | Unavailable | Doubtful {
  const doubtful = (reason: string): Doubtful => ({
    kind: 'doubtful',
    reason: `${reason} It may have taken ${id} even so.`,
  });
  if ('code' in answer) {
    const reason = `The webhook did not answer (${answer.code}).`;
    return answer.mayHaveArrived ? doubtful(reason) : unavailable('destination_down', reason);
  }
  const { status, headers } = answer;
  const retryAt = retryAfter(headers, now);
  const reason = `The webhook answered ${status}${status < 400 ? ', and redirects are not followed' : ''}.`;
  // Asking for a wait proves nothing here: a gateway adds Retry-After to its own 502, though the receiver acted.
  const turnedAway = status === 503 && retryAt !== undefined;
  if (!turnedAway && (status >= 500 || MAY_HAVE_ACTED.includes(status)))
    return { ...doubtful(reason), retryAt };
  // To ask for it again is to say that it is not at fault.
  if (retryAt) return unavailable('destination_down', reason, retryAt);
  if (BLAMES_THE_ITEM.includes(status)) return { kind: 'rejected', reason };
  return status === 401 || status === 403
    ? unavailable('login_failed', `${reason} Check that it has the same signing secret.`)
    : unavailable('destination_down', reason);
}

/** Signed as Standard Webhooks specifies. Nothing can be read back, so it is at least once, with a key. */
export function webhookDestination(
  target: WebhookTarget,
  { secrets, clock, blobs, timeout = 20 * SECOND, transport }: Access,
): KeyedDestination<Event> {
  const source = secretSource(credentialOf(target), secrets, SECRET);
  const copiesOf = (item: Item) => bytesOfAll(item.content.markdown?.files ?? [], blobs);
  /** The look-up comes moments before the slot's time, so it reads the files, and the send need not wait for them. */
  const atHand = new WeakMap<Item, Map<string, Buffer>>();
  const url = new URL(target.url);
  const connections = openedAhead(url);
  return {
    prepare: async () => ({ kind: 'prepared', preparation: null }),
    compose: (item, _, at, timezone) => eventOf(item, target, at, timezone),
    async lookUp(item) {
      const copies = await copiesOf(item);
      if ('kind' in copies) return copies;
      atHand.set(item, copies);
      const secret = await source.fresh();
      return typeof secret === 'string' ? { kind: 'absent', fence: leaseFrom(clock.now()) } : secret;
    },
    connect(item, at) {
      if (!transport) connections.open(item.id, at - clock.now());
    },
    async send(item, event, lease, deadline) {
      const secret = await source.recent();
      if (typeof secret !== 'string') return secret;
      const copies = atHand.get(item) ?? (await copiesOf(item));
      if ('kind' in copies) return copies;
      if (!mayStart(lease, clock.now(), deadline)) return LAPSED;
      const id = messageId(item);
      const body = bodyOf(event, copies);
      const limit = timeout + Math.floor(body.length / BYTES_PER_MILLISECOND);
      const headers = signedHeaders(secret, id, body, clock.now());
      const answer = await (transport ?? connections.transportFor(item.id))({
        url,
        method: 'POST',
        headers,
        body,
        timeout: limit,
        wantsBody: () => false,
      });
      if ('status' in answer && isSuccess(answer.status)) return { kind: 'published', uri: `webhook:${id}` };
      return failure(answer, id, clock.now());
    },
    // Only a person could find out, and waiting for one would block the channel. So once no request can still be
    // on its way the item is let go, and its key is what keeps a second delivery harmless.
    async settle(item, leases) {
      const end = endOfLeases(leases);
      const doubt = `A webhook cannot be asked whether it took ${messageId(item)}, and any repeat will carry that id.`;
      const reason = `${doubt} The item is let go at ${rfc3339(end)}.`;
      return clock.now() < end ? unavailable('destination_down', reason, end) : { kind: 'absent', doubt };
    },
    async check() {
      const secret = await source.fresh();
      const finding = 'The signing secret is well formed. Nothing was sent, so the receiver is untested.';
      return typeof secret === 'string' ? { kind: 'checked', finding } : secret;
    },
  };
}
