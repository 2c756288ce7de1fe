import * as z from 'zod';
import { ifToCome, request, retryAfter } from '../destinations/http.ts';
import { messageOf } from '../domain/errors.ts';
import { type NotifierTarget, notifierCredential, notifierName } from '../domain/notices/notifier.ts';
import type { Clock, Secrets } from '../domain/ports.ts';
import { type Instant, SECOND } from '../domain/time.ts';
import { addressOf } from './address.ts';
import { payloadFor } from './services.ts';
import type { Message } from './wording.ts';

/** `refused` may be the fault of this one message. A reason never holds the address, or a word of the reply. */
export type Undelivered = { kind: 'failed' | 'refused'; reason: string; retryAt?: Instant };

export type Send = (target: NotifierTarget, message: Message) => Promise<{ kind: 'sent' } | Undelivered>;

interface SenderOptions {
  secrets: Pick<Secrets, 'credential'>;
  clock: Clock;
  timeout?: number;
}

const BAD_MESSAGE = [400, 413, 422];
const BAD_SECRET = [401, 403, 404, 410];

/** Makes one attempt, and never throws. */
export const sender =
  ({ secrets, clock, timeout = 10 * SECOND }: SenderOptions): Send =>
  async (target, message) => {
    const credential = notifierCredential(target);
    const secret = await secrets.credential(credential).catch((error) => ({ missing: messageOf(error) }));
    if ('missing' in secret) return { kind: 'failed', reason: secret.missing };
    const address = addressOf(target, secret.found);
    if ('fault' in address) return { kind: 'failed', reason: address.fault };

    const { headers, body } = payloadFor(target, message);
    const init = { method: 'POST', headers: { ...headers, ...address.headers }, body };
    const answer = await request(address.url, init, timeout);
    if ('code' in answer) return { kind: 'failed', reason: `It did not answer (${answer.code}).` };

    const { ok, status } = answer;
    const retryAt = retryAfter(answer.headers, clock.now()) ?? (await waitInBody(answer, clock));
    if (!answer.bodyUsed) await answer.body?.cancel().catch(() => {});
    if (ok) return { kind: 'sent' };
    const hint = BAD_SECRET.includes(status)
      ? ` Check its ${credential.noun}.`
      : status === 400 && target.type === 'telegram'
        ? ' Check its `chat`, and that the bot has been started there.'
        : '';
    const kind = BAD_MESSAGE.includes(status) ? 'refused' : 'failed';
    return { kind, reason: `It answered ${status}.${hint}`, retryAt };
  };

const wait = z.object({ retry_after: z.number() });

/** Discord's form, and Telegram's. */
const rateLimit = z.union([wait, z.object({ parameters: wait }).transform(({ parameters }) => parameters)]);

async function waitInBody(answer: Response, clock: Clock): Promise<Instant | undefined> {
  if (answer.status !== 429) return undefined;
  const { data } = rateLimit.safeParse(await answer.json().catch(() => undefined));
  return data && ifToCome(clock.now() + Math.ceil(data.retry_after * SECOND), clock.now());
}

export const testMessage = (target: NotifierTarget, at: Instant): Message => ({
  kind: 'test',
  at,
  channel: notifierName(target),
  message: 'Warnings will arrive here.',
});
