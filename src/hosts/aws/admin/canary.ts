import { ConflictException, CreateScheduleCommand } from '@aws-sdk/client-scheduler';
import type { DescribeExecutionOutput } from '@aws-sdk/client-sfn';
import { kindOf } from '../../../destinations/index.ts';
import { messageOf } from '../../../domain/errors.ts';
import type { Slot } from '../../../domain/slot-run/slot.ts';
import { MINUTE, span } from '../../../domain/time.ts';
import { attempt, type Check, failed, passed } from '../../../operations/doctor/check.ts';
import { remotesOf } from '../../../operations/doctor/login.ts';
import type { Runtime } from '../../../runtime/runtime.ts';
import { CANARY } from '../../../settings/canary.ts';
import { Transaction } from '../../../store/engine/transaction.ts';
import { listNotices } from '../../../store/rows/outbox.ts';
import { readSlot } from '../../../store/rows/slots.ts';
import { scheduleFor } from '../schedule.ts';
import { watchAlarm } from './canary-alarm.ts';
import { type Canary, findExecution, newCanary, removeCanary, storeCanary } from './canary-slot.ts';
import { executionLink } from './execution.ts';
import { poll } from './poll.ts';
import type { Stack } from './stack.ts';

const STALL_AFTER = 2 * MINUTE;

const REPORT_IT = 'Slotline relies on this. Please report it as a bug, with this output.';

/** Runs a slot that is meant to breach, and tests in the user's account what cannot be tested without one. */
export async function runCanary(
  stack: Stack,
  runtime: Runtime,
  say: (progress: string) => void,
): Promise<Check[]> {
  const canary = newCanary(runtime);
  const checks: Check[] = [];
  const flight = await attempt('canary', async () => {
    const awaitAlarm = await watchAlarm(stack, runtime.clock);
    await storeCanary(stack, runtime, canary);
    checks.push(await scheduleTwice(stack, canary));
    say(`Waiting about ${span(canary.deadline - runtime.clock.now())} for ${canary.slot.id} to breach.`);
    const { slot, execution } = await awaitEnding(stack, runtime, canary);
    checks.push(...judgeRun(stack, slot, execution));
    if (slot.state !== 'breached') return [];
    checks.push(judgeSecrets(slot), await checkMessage(runtime));
    say('Waiting for the breach alarm.');
    return awaitAlarm();
  });
  checks.push(...flight);
  await removeCanary(stack, runtime, canary).catch((error: unknown) => {
    const fix = 'Its schedule and its execution end by themselves. The next canary removes its parameters.';
    checks.push(failed('canary-cleanup', messageOf(error), fix));
  });
  for (const { target } of remotesOf(runtime.settings)) {
    const probe = kindOf(target).canary;
    if (!probe) continue;
    const { check, run } = probe;
    const tried = async () => ({ check, ...(await run(target, runtime.destination(target), canary.item)) });
    checks.push(...(await attempt(check, tried)));
  }
  return checks;
}

async function scheduleTwice({ clients, outputs }: Stack, { timer }: Canary): Promise<Check> {
  const check = 'canary-duplicate';
  const create = () => clients.scheduler.send(new CreateScheduleCommand(scheduleFor(outputs, timer)));
  await create();
  try {
    await create();
    return failed(check, "Scheduler took a schedule's name a second time.", REPORT_IT);
  } catch (error) {
    return error instanceof ConflictException
      ? passed(check, "Scheduler answers a schedule's name that is in use with ConflictException.")
      : failed(check, `Scheduler answered a name in use with another error: ${String(error)}`, REPORT_IT);
  }
}

async function awaitEnding(stack: Stack, { clock, store }: Runtime, canary: Canary) {
  await clock.sleepUntil(canary.deadline);
  const ended = await poll(clock, canary.deadline + STALL_AFTER, async () => {
    const execution = await findExecution(stack, canary);
    return execution?.status === 'RUNNING' ? undefined : execution;
  });
  return {
    execution: ended ?? (await findExecution(stack, canary)),
    slot: (await readSlot(new Transaction(store), canary.slot.id)) ?? canary.slot,
  };
}

function judgeRun(stack: Stack, slot: Slot, execution: DescribeExecutionOutput | undefined): Check[] {
  if (!execution) {
    return [
      slot.state === 'scheduled'
        ? failed(
            'canary-name',
            'Scheduler started no execution.',
            `Look for its reason in ${stack.outputs.DeadLetterQueueUrl}.`,
          )
        : failed('canary-name', 'The slot ran, but not in an execution of its own name.', REPORT_IT),
    ];
  }
  const { status, error, cause } = execution;
  const link = executionLink(stack, slot.id);
  const ending = [status, error, cause].filter(Boolean).join(': ');
  return [
    passed('canary-name', "Scheduler's universal target named the execution for its slot."),
    error === 'SlotBreached'
      ? passed('canary-run', `The state machine ran the slot, and failed with its breach: ${link}`)
      : failed('canary-run', `The execution should have ended in a breach, but is ${ending}`, `See ${link}`),
  ];
}

const judgeSecrets = ({ reason, detail }: Slot): Check =>
  reason === 'login_failed' && detail.includes('refused the password')
    ? passed('canary-secret', 'The functions decrypt a SecureString, with no KMS grant.')
    : failed(
        'canary-secret',
        `The functions did not get as far as the canary's password. ${detail}`,
        "If access was denied, allow the functions' roles kms:Decrypt on the key aws/ssm.",
      );

/** A notice leaves the outbox only once SNS has taken it. */
async function checkMessage({ store, clock }: Runtime): Promise<Check> {
  const left = await listNotices(new Transaction(store), CANARY, clock.now());
  return left.length === 0
    ? passed('canary-message', `The breach sent its own message. Look for one about ${CANARY}.`)
    : failed('canary-message', "The breach's own message was not sent.", "Read the dispatch function's log.");
}
