import { inspect } from 'node:util';
import { SSMClient } from '@aws-sdk/client-ssm';
import { expect, test } from 'vitest';
import { loginStore } from '../../src/destinations/bluesky/login-store.ts';
import { credentialOf } from '../../src/destinations/bluesky/target.ts';
import { ssmSecrets } from '../../src/hosts/aws/secrets.ts';
import { openSsm } from '../support/aws/ssm.ts';
import { clientConfig, serviceError } from '../support/dynamo.ts';

const target = { type: 'bluesky', handle: 'me.test', service: 'http://127.0.0.1:1', passwordEnv: 'PASSWORD' };
const PASSWORD = '/slotline/Live/passwords/me.test';

function setUp(onRequest) {
  const { requestHandler, parameters } = openSsm({ onRequest });
  const client = new SSMClient(clientConfig(requestHandler));
  return {
    parameters,
    secrets: ssmSecrets(client, '/slotline/Live'),
    other: ssmSecrets(client, '/slotline/Trial'),
  };
}

test('a missing password says where to put it, and each new one counts at once', async () => {
  const { secrets, parameters } = setUp();
  expect(await secrets.credential(credentialOf(target))).toEqual({
    missing: expect.stringContaining(PASSWORD),
  });
  for (const Value of ['first', 'second']) {
    parameters.set(PASSWORD, { Type: 'SecureString', Value });
    expect(await secrets.credential(credentialOf(target))).toEqual({ found: Value });
  }
});

test('a login is stored encrypted, replaced when it rotates, and seen by no other stack', async () => {
  const { secrets, other, parameters } = setUp();
  const login = { did: 'did:plc:me', pds: target.service, accessJwt: 'a', refreshJwt: 'r1' };
  await loginStore(target, secrets).save(login);
  await loginStore(target, secrets).save({ ...login, refreshJwt: 'r2' });

  expect(await loginStore(target, secrets).read()).toEqual({ ...login, refreshJwt: 'r2' });
  expect(await loginStore(target, other).read()).toBeUndefined();
  expect([...parameters]).toMatchObject([
    [expect.stringMatching(/^\/slotline\/Live\/state\//), { Type: 'SecureString' }],
  ]);
});

test('a refusal is never taken for a missing secret, and its message holds no value', async () => {
  const { secrets } = setUp(() => {
    throw serviceError('AccessDeniedException', 'Not authorized.');
  });
  await expect(secrets.credential(credentialOf(target))).rejects.toMatchObject({
    kind: 'outside',
    message: `Could not read the parameter ${PASSWORD}: Not authorized.`,
  });
  await expect(secrets.write('me.login', 'token')).rejects.toMatchObject({
    message: 'Could not write the parameter /slotline/Live/state/me.login: Not authorized.',
  });
});

test('a complaint that quotes the value is passed on without it', async () => {
  const { secrets } = setUp(({ input }) => {
    throw serviceError('ValidationException', `Value '${input.Value}' is too long.`);
  });
  const error = await secrets.write('me.login', 'a-token').catch((thrown) => thrown);
  expect(error.message).toContain("Value '(withheld)' is too long.");
  expect(inspect(error)).not.toContain('a-token');
});
