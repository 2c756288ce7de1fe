import { Failure } from '../../../domain/errors.ts';
import { type NotifierTarget, notifierCredential, notifierName } from '../../../domain/notices/notifier.ts';
import { addressOf } from '../../../notifiers/address.ts';
import { sender, testMessage } from '../../../notifiers/send.ts';
import { attempt, type Check, failed, passed, warned } from '../../../operations/doctor/check.ts';
import { Transaction } from '../../../store/engine/transaction.ts';
import { listMessages, readBackoff, saveBackoff } from '../../../store/rows/outbox.ts';
import type { Session } from '../session.ts';

/** For `login`. These services can be asked nothing without being sent something, so a dry run checks only the form. */
export async function tryNotifier(session: Session, target: NotifierTarget, found: string, dryRun: boolean) {
  const { clock } = session.runtime;
  const about = { notifier: target.name };
  const address = addressOf(target, found);
  if ('fault' in address) throw new Failure('refused', `${address.fault} Nothing was stored.`);
  if (dryRun) return { about, verdict: 'It has the right form. No test message was sent.' };
  const send = sender({ clock, secrets: { credential: async () => ({ found }) } });
  const answer = await send(target, testMessage(target, clock.now()));
  if (answer.kind !== 'sent')
    throw new Failure('outside', `${notifierName(target)}: ${answer.reason} Nothing was stored.`);
  await endBackoff(session, target);
  return { about, verdict: `A test message was sent to ${notifierName(target)}.` };
}

/** For `doctor`. */
export async function checkNotifiers(
  session: Session,
  { sendTest }: { sendTest: boolean },
): Promise<Check[]> {
  const checks = session.runtime.settings.notify.map((target) =>
    attempt(notifierName(target), () => checkNotifier(session, target, sendTest)),
  );
  return (await Promise.all(checks)).flat();
}

async function checkNotifier(session: Session, target: NotifierTarget, sendTest: boolean): Promise<Check> {
  const { secrets, runtime } = session;
  const { clock, store } = runtime;
  const check = notifierName(target);
  const credential = notifierCredential(target);
  const secret = await secrets.credential(credential);
  if ('missing' in secret) return failed(check, `It has no ${credential.noun}.`, secret.missing);
  const fix = session.stack ? `Run \`slotline login ${check} --aws\`.` : `Correct ${credential.env}.`;
  const address = addressOf(target, secret.found);
  if ('fault' in address) return failed(check, address.fault, fix);

  if (sendTest) {
    const answer = await sender({ secrets, clock })(target, testMessage(target, clock.now()));
    if (answer.kind !== 'sent')
      return failed(check, answer.reason, `${fix} If it is right, try again later.`);
    await endBackoff(session, target);
    return passed(check, 'A test message was sent.');
  }
  const tx = new Transaction(store);
  const [waiting] = await listMessages(tx, target.name, 1);
  const reason = waiting && (await readBackoff(tx, target.name))?.reason;
  return reason
    ? warned(check, `Warnings are waiting for it. ${reason}`, 'Try it with `slotline doctor --notify`.')
    : passed(check, `Its ${credential.noun} is set. --notify sends a test message.`);
}

/** A notifier that has been mended need not wait up to an hour for its messages. */
async function endBackoff({ runtime }: Session, { name }: NotifierTarget): Promise<void> {
  const tx = new Transaction(runtime.store);
  if ((await readBackoff(tx, name))?.failures) saveBackoff(tx, name, undefined);
  await tx.commit();
}
