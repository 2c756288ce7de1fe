import { expect, test } from 'vitest';
import { confineToEmulator } from '../../dev/stack-test/endpoint.ts';
import { runSteps } from '../../dev/stack-test/run-steps.ts';
import { endpointLacks } from '../../dev/stack-test/step.ts';

// These only read addresses. Nothing connects to one.
test.each([
  undefined,
  'localhost:4566',
  'http://192.0.2.1:4566',
  'http://127.0.0.1.example',
  'http://127.0.0.1@aws.example',
])('test:stack refuses the endpoint %s', (AWS_ENDPOINT_URL) =>
  expect(() => confineToEmulator({ AWS_ENDPOINT_URL })).toThrow('--real-account'),
);

test.each(['http://127.0.0.1:4566', 'http://localhost:4566', 'http://[::1]:4566'])(
  'with the emulator %s, nothing of a real account is left in its environment',
  (AWS_ENDPOINT_URL) => {
    const env = {
      AWS_ENDPOINT_URL,
      AWS_PROFILE: 'real',
      AWS_SESSION_TOKEN: 'real',
      AWS_ENDPOINT_URL_S3: 'https://real.example',
    };
    expect(confineToEmulator(env).port).toBe('4566');
    expect(JSON.stringify(env)).not.toContain('real');
  },
);

test('what an emulator cannot do is skipped with its reason, and in a real account the same is a failure', async () => {
  const steps = [
    [{ name: 'deploy', run: async () => 'Done.' }],
    [{ name: 'alarm', run: async (stage) => endpointLacks(stage, 'It has no alarms.') }],
  ];
  const lines = [];
  expect(await runSteps(steps, { emulator: new URL('http://127.0.0.1:1') }, (line) => lines.push(line))).toBe(
    true,
  );
  expect(lines.join('\n')).toMatch(
    /^passed +deploy.*\nskipped +alarm +It has no alarms.\n1 passed, 1 skipped/,
  );
  expect(await runSteps(steps, {}, () => {})).toBe(false);
});

test('nothing passes after an essential step has failed', async () => {
  const lines = [];
  const deploy = { name: 'deploy', essential: true, run: () => Promise.reject(new Error('No.')) };
  expect(
    await runSteps([[deploy], [{ name: 'login', run: async () => '' }]], {}, (line) => lines.push(line)),
  ).toBe(false);
  expect(lines.at(-1)).toBe('0 passed, 0 skipped, 1 failed, 1 not run');
});
