import assert from 'node:assert/strict';
import { DescribeExecutionCommand } from '@aws-sdk/client-sfn';
import { MINUTE, SECOND } from '../../../src/domain/time.ts';
import { executionArn } from '../../../src/hosts/aws/admin/execution.ts';
import { listenToTopic } from '../inbox.ts';
import { within } from '../site.ts';
import type { Step } from '../step.ts';

export const breach: Step = {
  name: 'breach',
  // No password is stored for this account, so its service is never asked anything.
  channels: {
    breach: {
      grace: '10s',
      destination: { type: 'bluesky', handle: 'nobody.test', service: 'http://127.0.0.1:1' },
    },
  },
  async run({ site }) {
    const stack = await site.stack();
    const inbox = await listenToTopic(stack);
    try {
      const id = await site.pin('breach', site.text('Never sent'), 45 * SECOND);
      assert.partialDeepStrictEqual(await site.ending(id), { state: 'breached', reason: 'login_failed' });
      const execution = await within(MINUTE, async () => {
        const found = await stack.clients.sfn.send(
          new DescribeExecutionCommand({ executionArn: executionArn(stack, id) }),
        );
        return found.status === 'RUNNING' ? undefined : found;
      });
      assert.partialDeepStrictEqual(execution, { status: 'FAILED', error: 'SlotBreached' });
      assert(
        await within(MINUTE, () => inbox.find(`slot breached ${id}`)),
        'The topic carried no message about it.',
      );
      return 'With no login the slot breached, its execution failed with SlotBreached, and the topic said so.';
    } finally {
      await inbox.close();
    }
  },
};
