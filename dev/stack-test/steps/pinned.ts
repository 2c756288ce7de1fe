import assert from 'node:assert/strict';
import { GetScheduleCommand } from '@aws-sdk/client-scheduler';
import { DescribeExecutionCommand, ExecutionDoesNotExist } from '@aws-sdk/client-sfn';
import { SECOND } from '../../../src/domain/time.ts';
import { executionArn } from '../../../src/hosts/aws/admin/execution.ts';
import { tolerate } from '../../../src/hosts/aws/outside.ts';
import { endpointLacks, type Step } from '../step.ts';

/** The slot that `pinned` made, once it is known to have had a schedule. */
let scheduled: string | undefined;

export const pinned: Step = {
  name: 'pinned',
  // Long enough that the keeper would start the slot in time if its timer did not.
  channels: { pinned: { lead: '3m' } },
  async run({ site }) {
    const text = site.text('On the second');
    // Far enough ahead to be given a schedule, and not started at once.
    const id = await site.pin('pinned', text, 265 * SECOND);
    const { clients, outputs } = await site.stack();
    await clients.scheduler.send(new GetScheduleCommand({ Name: id, GroupName: outputs.ScheduleGroup }));
    scheduled = id;

    const { state, at } = await site.ending(id);
    assert.equal(state, 'published');
    const late = Date.parse((await site.post(text)).createdAt) - Date.parse(at);
    assert(late >= 0 && late < SECOND, `It went out ${late} ms after its time.`);
    return `It went out once, ${late} ms after its time.`;
  },
};

export const timer: Step = {
  name: 'timer',
  async run(stage) {
    assert(scheduled, 'The pinned slot had no schedule.');
    const stack = await stage.site.stack();
    const execution = await stack.clients.sfn
      .send(new DescribeExecutionCommand({ executionArn: executionArn(stack, scheduled) }))
      .catch(tolerate(ExecutionDoesNotExist));
    if (!execution) {
      endpointLacks(
        stage,
        "Scheduler took the pinned slot's schedule, but its universal target started no execution. That left the slot to the keeper.",
      );
    }
    assert.equal(execution.status, 'SUCCEEDED');
    return "Scheduler started the pinned slot's execution, under the slot's name.";
  },
};
