import * as z from 'zod';
import { messageOf } from '../domain/errors.ts';
import { type NotifierTarget, notifierCredential, notifierName } from '../domain/notices/notifier.ts';
import type { Clock, Secrets } from '../domain/ports.ts';
import { type Instant, SECOND } from '../domain/time.ts';
import { request } from '../net/http.ts';
import { ifToCome, isSuccess, parseJson, retryAfter } from '../net/reply.ts';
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
    const answer = await request({
      url: new URL(address.url),
      method: 'POST',
      headers: { ...headers, ...address.headers },
      body,
      timeout,
      wantsBody: (status) => status === 429 || status === 400,
    });
    if ('code' in answer) return { kind: 'failed', reason: `It did not answer (${answer.code}).` };

    const { status } = answer;
    if (isSuccess(status)) return { kind: 'sent' };
    const chat = movedChat.safeParse(parseJson(answer.text)).data?.parameters.migrate_to_chat_id;
    // No fault of the message, which waits for the new number.
    if (chat)
      return { kind: 'failed', reason: `The group has become a supergroup. Set its \`chat\` to ${chat}.` };
    const retryAt = retryAfter(answer.headers, clock.now()) ?? waitInBody(answer.text, clock.now());
    const hint = BAD_SECRET.includes(status)
      ? ` Check its ${credential.noun}.`
      : status === 400 && target.type === 'telegram'
        ? ' Check its `chat`, and that the bot has been started there.'
        : '';
    const kind = BAD_MESSAGE.includes(status) ? 'refused' : 'failed';
    return { kind, reason: `It answered ${status}.${hint}`, retryAt };
  };

const movedChat = z.object({ parameters: z.object({ migrate_to_chat_id: z.int() }) });

const wait = z.object({ retry_after: z.number() });

/** Discord's form, and Telegram's. */
const rateLimit = z.union([wait, z.object({ parameters: wait }).transform(({ parameters }) => parameters)]);

function waitInBody(text: string | undefined, now: Instant): Instant | undefined {
  const { data } = rateLimit.safeParse(parseJson(text));
  return data && ifToCome(now + Math.ceil(data.retry_after * SECOND), now);
}

export const testMessage = (target: NotifierTarget, at: Instant): Message => ({
  kind: 'test',
  at,
  channel: notifierName(target),
  message: 'Warnings will arrive here.',
});
