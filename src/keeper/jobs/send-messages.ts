import { subjectOf } from '../../domain/notices/notice.ts';
import { type NotifierTarget, notifierName } from '../../domain/notices/notifier.ts';
import { DAY, HOUR, MINUTE, span } from '../../domain/time.ts';
import type { Undelivered } from '../../notifiers/send.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { deleteMessage, listMessages, readBackoff, saveBackoff } from '../../store/rows/outbox.ts';
import type { Job } from '../job.ts';

/** Long enough to mend a notifier after a weekend. Older news would only bury the new. */
const KEPT_FOR = 3 * DAY;
const LONGEST_BACKOFF = HOUR;
const LONGEST_RETRY_AFTER = DAY;
/** Longer than one attempt can take. */
const CLAIM = MINUTE;
const TRIES_IF_REFUSED = 5;

/** Sends a notifier its waiting messages, oldest first, until it fails. With none waiting this is one read. */
export const sendMessagesJob: Job = {
  does: 'work through the outbox',
  scope: 'notifier',
  every: { local: 0, aws: MINUTE },
  urgency: 'beside_steps',
  async run(runtime, target, mayGoOn) {
    while ((await deliverOldest(runtime, target)) && (await mayGoOn()));
  },
};

/** Gives whether to go on. */
async function deliverOldest(runtime: Runtime, target: NotifierTarget): Promise<boolean> {
  const { store, clock, observer, send } = runtime;
  const { name } = target;
  const tx = new Transaction(store);
  const [notice] = await listMessages(tx, name, 1);
  if (!notice || !send) return false;
  const now = clock.now();
  if (notice.at < now - KEPT_FOR) return dropExpired(runtime, target);

  const backoff = (await readBackoff(tx, name)) ?? { until: 0, failures: 0 };
  // A wait longer than any that is ever set was set by a clock that ran ahead.
  if (now < backoff.until && backoff.until <= now + LONGEST_RETRY_AFTER) return false;
  saveBackoff(tx, name, { ...backoff, until: now + CLAIM });
  if ((await tx.commit()) === 'conflict') return false;

  const answer = await send(target, notice);
  const failures = backoff.failures + 1;
  // One message that the service will never take must not hold up those behind it.
  const hopeless = answer.kind === 'refused' && failures >= TRIES_IF_REFUSED;
  if (answer.kind === 'sent' || hopeless) deleteMessage(tx, name, notice);
  saveBackoff(tx, name, answer.kind === 'sent' ? undefined : backoffAfter(answer, failures, clock.now()));
  await tx.commit();
  if (answer.kind === 'sent') return true;
  const outcome = hopeless ? 'It is dropped.' : 'It will be tried again.';
  const what = `${notifierName(target)} did not take the notice about ${subjectOf(notice)}.`;
  observer.error(`${what} ${outcome}`, new Error(answer.reason));
  return false;
}

function backoffAfter({ reason, retryAt }: Undelivered, failures: number, now: number) {
  const own = Math.min(MINUTE * 2 ** (failures - 1), LONGEST_BACKOFF);
  const asked = retryAt && Math.min(retryAt, now + LONGEST_RETRY_AFTER);
  return { until: asked ?? now + own, failures, reason };
}

async function dropExpired({ store, clock, observer }: Runtime, target: NotifierTarget): Promise<boolean> {
  const tx = new Transaction(store);
  const expired = await listMessages(tx, target.name, 50, clock.now() - KEPT_FOR);
  for (const notice of expired) deleteMessage(tx, target.name, notice);
  await tx.commit();
  const why = new Error(`They were not delivered within ${span(KEPT_FOR)}.`);
  observer.error(`Dropped ${expired.length} of the notices for ${notifierName(target)}.`, why);
  return expired.length > 0;
}
