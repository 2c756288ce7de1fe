import { SSMClient } from '@aws-sdk/client-ssm';
import { expect, onTestFinished, test, vi } from 'vitest';
import { staggerOf } from '../../src/hosts/aws/parameter-quota.ts';
import { ssmSecrets } from '../../src/hosts/aws/secrets.ts';
import { settingsSchema } from '../../src/settings/schema.ts';
import { openSsm } from '../support/aws/ssm.ts';
import { clientConfig, serviceError } from '../support/dynamo.ts';

const NINE = Date.parse('2027-01-04T09:00:00Z');
const NAMES = Array.from({ length: 100 }, (_, n) => `c${n}`);
const slotOf = (name) => `${name}-20270104T090000Z`;

const settingsWith = (timeOf) =>
  settingsSchema.parse({
    channels: Object.fromEntries(
      NAMES.map((name, n) => [
        name,
        { timezone: 'UTC', slots: [timeOf(n)], destination: { type: 'bluesky', handle: `${name}.test` } },
      ]),
    ),
  });

/** Parameter Store with its default quotas, a minute before nine on a clock that many functions can sleep on. */
function throttledStore(quotas = { GetParameter: 40, PutParameter: 3 }) {
  vi.useFakeTimers({ now: NINE - 60_000, toFake: ['Date', 'setTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const clock = {
    now: Date.now,
    sleepUntil: (at) => new Promise((wake) => setTimeout(wake, at - Date.now())),
  };
  const used = new Map();
  const { requestHandler, parameters } = openSsm({
    onRequest({ op }) {
      const second = `${op} ${Math.floor(Date.now() / 1000)}`;
      used.set(second, (used.get(second) ?? 0) + 1);
      if (used.get(second) > quotas[op]) throw serviceError('ThrottlingException', 'Rate exceeded');
    },
  });
  const client = new SSMClient(clientConfig(requestHandler, { maxAttempts: 1 }));
  const send = vi.spyOn(client, 'send');
  /** The clock stands still during a request. The SDK's first loads modules, which takes real time. */
  async function finish(work) {
    let ended = false;
    const results = Promise.allSettled([work]).finally(() => {
      ended = true;
    });
    while (!ended) {
      await new Promise(setImmediate);
      const requests = send.mock.results.map(({ value }) => value);
      send.mockClear();
      if (requests.length > 0) await Promise.allSettled(requests);
      else vi.advanceTimersToNextTimer();
    }
    return (await results)[0];
  }
  return {
    clock,
    parameters,
    finish,
    secrets: (finishLater) => ssmSecrets(client, '/slotline/Live', { clock, finishLater }),
  };
}

test('a hundred channels that are due at once, each with a login to renew, are on time and lose none', async () => {
  const { clock, parameters, finish, secrets } = throttledStore();
  const settings = settingsWith(() => '09:00');

  /** What dispatch asks of the store when it finds that its token has expired. It gives when it is ready to send. */
  async function dispatch(name) {
    const unfinished = [];
    const own = secrets((write) => unfinished.push(write));
    await clock.sleepUntil(NINE - 3000 - staggerOf(settings, slotOf(name)));
    await own.read(name);
    await own.read(name);
    await own.write(name, 'rotated');
    const readyAt = clock.now();
    await Promise.all(unfinished);
    return readyAt;
  }

  const { value: times } = await finish(Promise.all(NAMES.map(dispatch)));
  expect(Math.max(...times)).toBeLessThan(NINE - 2000);
  expect([...parameters.values()].map(({ Value }) => Value)).toEqual(NAMES.map(() => 'rotated'));
});

test('a hundred reads in one instant all wait their turn', async () => {
  const { finish, secrets } = throttledStore();
  expect(await finish(Promise.all(NAMES.map((name) => secrets().read(name))))).toMatchObject({
    status: 'fulfilled',
  });
});

test('throttling that never ends is a failure', async () => {
  const { finish, secrets } = throttledStore({ PutParameter: 0 });
  expect((await finish(secrets().write('c0', 'rotated'))).reason.message).toContain('Rate exceeded');
});

test('channels that are due at different times wake no earlier for being many', () => {
  const settings = settingsWith((n) => `09:${String(n % 10).padStart(2, '0')}`);
  expect(staggerOf(settings, slotOf('c90'))).toBe(0);
});
