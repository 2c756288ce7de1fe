import {
  ConflictException,
  CreateScheduleCommand,
  DeleteScheduleCommand,
  ResourceNotFoundException,
  UpdateScheduleCommand,
} from '@aws-sdk/client-scheduler';
import { ExecutionAlreadyExists, StartExecutionCommand } from '@aws-sdk/client-sfn';
import type { Clock, Timers } from '../../domain/ports.ts';
import { parseSlotId } from '../../domain/slot-run/slot.ts';
import { MINUTE, SECOND } from '../../domain/time.ts';
import type { AwsClients } from './clients.ts';
import type { Deployment } from './deployment.ts';
import { failedTo, tolerate } from './outside.ts';
import { executionFor, scheduleFor, type Timer } from './schedule.ts';

/**
 * A time this near could pass before its schedule exists, and what Scheduler does then is undocumented.
 * Starting early is harmless: the execution's first state waits for the slot to open.
 */
const NEAR = MINUTE;

/** Scheduler may fire a minute late, and cold starts follow. A shorter `lead` must not make the post late. */
const LEAST_HEAD_START = 75 * SECOND;

export function withHeadStart(timer: Timer): Timer {
  const slot = parseSlotId(timer.slotId);
  return slot ? { ...timer, at: Math.min(timer.at, slot.at - LEAST_HEAD_START) } : timer;
}

export interface SchedulerTimersOptions {
  clients: Pick<AwsClients, 'scheduler' | 'sfn'>;
  deployment: Deployment;
  clock: Clock;
}

export function schedulerTimers({ clients, deployment, clock }: SchedulerTimersOptions): Timers {
  const { scheduler, sfn } = clients;

  async function clear(name: string): Promise<void> {
    await scheduler
      .send(new DeleteScheduleCommand({ Name: name, GroupName: deployment.ScheduleGroup }))
      .catch(tolerate(ResourceNotFoundException))
      .catch(failedTo(`delete the schedule ${name}`));
  }

  async function startNow(timer: Timer): Promise<void> {
    await sfn
      .send(new StartExecutionCommand(executionFor(deployment, timer)))
      .catch(tolerate(ExecutionAlreadyExists))
      .catch(failedTo(`start the execution ${timer.name}`));
    // A schedule left from a later time would find its name used, and end as a dead letter.
    await clear(timer.name);
  }

  async function schedule(timer: Timer): Promise<void> {
    const input = scheduleFor(deployment, timer);
    const create = () => scheduler.send(new CreateScheduleCommand(input));
    const update = () => scheduler.send(new UpdateScheduleCommand(input));
    if (await create().catch(tolerate(ConflictException))) return;
    if (await update().catch(tolerate(ResourceNotFoundException))) return;
    // It fired or was cleared between the two requests.
    await create();
  }

  return {
    set(asked) {
      const timer = withHeadStart(asked);
      return timer.at - clock.now() < NEAR
        ? startNow(timer)
        : schedule(timer).catch(failedTo(`set the schedule ${timer.name}`));
    },
    clear,
  };
}
