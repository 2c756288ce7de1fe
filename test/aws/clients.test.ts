import { expect, onTestFinished, test, vi } from 'vitest';
import { awsClients, clientConfig } from '../../src/hosts/aws/clients.ts';
import { ssmSecrets } from '../../src/hosts/aws/secrets.ts';
import { serveAws } from '../support/aws/endpoint.ts';
import { openSsm } from '../support/aws/ssm.ts';

test('a request that is never answered fails', async () => {
  const aws = await serveAws({ ssm: openSsm({ onRequest: () => new Promise(() => {}) }) });
  const env = { ...aws.env, AWS_MAX_ATTEMPTS: '1', AWS_PROFILE: undefined, AWS_ENDPOINT_URL_SSM: undefined };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    return aws.close();
  });

  const secrets = ssmSecrets(awsClients(clientConfig({ timeout: 20 })).ssm, '/slotline/Live');
  await expect(secrets.read('me.login')).rejects.toMatchObject({ cause: { name: 'TimeoutError' } });
});
