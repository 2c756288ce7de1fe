import assert from 'node:assert/strict';
import type { Step } from '../step.ts';

export const deploy: Step = {
  name: 'deploy',
  essential: true,
  async run({ site }) {
    const { account } = await site.run<{ account: string }>('deploy', '--bootstrap');
    const stack = await site.stack();
    assert.deepEqual([stack.status, stack.account], ['CREATE_COMPLETE', account]);
    return `Bootstrapped, and created ${stack.name} in ${stack.region}, in account ${account}.`;
  },
};
