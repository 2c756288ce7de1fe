import { randomUUID } from 'node:crypto';
import { DescribeExecutionCommand, ExecutionDoesNotExist, StopExecutionCommand } from '@aws-sdk/client-sfn';
import { DeleteParametersCommand } from '@aws-sdk/client-ssm';
import { loginStore } from '../../../destinations/bluesky/login-store.ts';
import type { Item } from '../../../domain/items/item.ts';
import { nextRecordKey } from '../../../domain/items/record-key.ts';
import { end } from '../../../domain/slot-run/outcomes.ts';
import { deadlineOf, isFinal, newSlot, type Slot } from '../../../domain/slot-run/slot.ts';
import { ceilToSecond, SECOND } from '../../../domain/time.ts';
import type { Runtime } from '../../../runtime/runtime.ts';
import { withSlot } from '../../../runtime/stored-ledger.ts';
import { transact } from '../../../runtime/work.ts';
import { CANARY, CANARY_TARGET } from '../../../settings/canary.ts';
import { channelNamed } from '../../../settings/schema.ts';
import { deleteNotice, listNotices } from '../../../store/rows/outbox.ts';
import { tolerate } from '../outside.ts';
import { passwordParameter, stateParameter } from '../parameter-names.ts';
import type { Timer } from '../schedule.ts';
import { ssmSecrets } from '../secrets.ts';
import { executionArn } from './execution.ts';
import { storePassword } from './password.ts';
import type { Stack } from './stack.ts';

// The canary's account has a password that is on record as refused. A function that reads both parameters
// therefore breaches the slot with no request to anyone, and the reason it gives shows that it decrypted them.

/** Far enough ahead that Scheduler is not asked for a time that has passed. */
const NOTICE = 70 * SECOND;

export interface Canary {
  slot: Slot;
  item: Item;
  timer: Timer;
  deadline: number;
}

const loginsOf = ({ clients, outputs }: Stack) =>
  loginStore(CANARY_TARGET, ssmSecrets(clients.ssm, outputs.SecretsPrefix));

export function newCanary({ settings, clock }: Runtime): Canary {
  const channel = channelNamed(settings, CANARY);
  const now = clock.now();
  const opening = ceilToSecond(now + NOTICE);
  const slot = newSlot(channel, opening + channel.lead, true, now);
  const id = `${slot.id}-item`;
  const item: Item = {
    id,
    channel: CANARY,
    state: 'queued',
    content: { text: 'The canary, which is never sent.' },
    placement: { at: slot.at },
    rank: 'a0',
    recordKey: nextRecordKey({ id, channel: CANARY }, now),
    importedAs: [],
    added: { seq: 1, at: now, to: 'queued', code: 'added', message: 'Added by doctor --canary.' },
    seq: 1,
  };
  return {
    slot,
    item,
    timer: { name: slot.id, slotId: slot.id, at: opening },
    deadline: deadlineOf(slot, channel),
  };
}

/** Not through a batch, which would give the channel a horizon and so a place in every listing. */
export async function storeCanary(stack: Stack, runtime: Runtime, { slot, item }: Canary): Promise<void> {
  const password = randomUUID();
  await storePassword(stack, CANARY_TARGET.handle, password);
  await loginsOf(stack).rememberRefusal(password);
  await transact(runtime, async (work) => {
    work.createItem(item);
    work.moveSlot(slot, {
      code: 'scheduled',
      message: 'Scheduled by doctor --canary. It is meant to breach.',
    });
  });
}

export const findExecution = (stack: Stack, { timer }: Canary) =>
  stack.clients.sfn
    .send(new DescribeExecutionCommand({ executionArn: executionArn(stack, timer.name) }))
    .catch(tolerate(ExecutionDoesNotExist));

/** No keeper tends this channel, so whatever is left must be ended here. The slot and its trail stay. */
export async function removeCanary(stack: Stack, runtime: Runtime, canary: Canary): Promise<void> {
  const { clients, outputs } = stack;
  const Names = [
    passwordParameter(outputs.SecretsPrefix, CANARY_TARGET.handle),
    stateParameter(outputs.SecretsPrefix, loginsOf(stack).refusalName),
  ];
  const stop = async () => {
    const { status, executionArn } = (await findExecution(stack, canary)) ?? {};
    if (status === 'RUNNING') await clients.sfn.send(new StopExecutionCommand({ executionArn }));
  };
  const close = () =>
    withSlot(runtime, canary.slot.id, async (ledger, slot) => {
      const { tx } = ledger.work;
      for (const notice of await listNotices(tx, CANARY, ledger.now())) deleteNotice(tx, notice);
      if (!isFinal(slot))
        await end(ledger, slot, { to: 'skipped', reason: 'withdrawn', detail: 'The doctor gave up on it.' });
    });
  const results = await Promise.allSettled([
    runtime.timers.clear(canary.timer.name),
    stop(),
    close(),
    clients.ssm.send(new DeleteParametersCommand({ Names })),
  ]);
  const failure = results.find((result) => result.status === 'rejected');
  if (failure) throw failure.reason;
}
