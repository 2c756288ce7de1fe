import assert from 'node:assert/strict';
import type { Check } from '../../../src/operations/doctor/check.ts';
import type { Step } from '../step.ts';

export const login: Step = {
  name: 'login',
  channels: { login: {} },
  essential: true,
  async run({ site, bluesky }) {
    const { storedIn } = await site.run<{ storedIn: string }>('login', 'login');
    assert.equal(storedIn, 'ssm');
    const { checks } = await site.try<{ checks: Check[] }>('doctor', '--aws');
    const own = checks.filter(({ check, message }) => check !== 'login' || message.includes(bluesky.handle));
    assert.deepEqual(
      own.filter(({ status }) => status === 'fail'),
      [],
    );
    assert(
      own.some(({ check, status }) => check === 'login' && status === 'ok'),
      'The doctor saw no login.',
    );
    return 'The password is in Parameter Store, and the doctor gets in with it.';
  },
};
