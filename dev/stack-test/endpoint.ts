import { devNull } from 'node:os';
import ipaddr from 'ipaddr.js';
import { Failure } from '../../src/domain/errors.ts';

function isLoopback({ hostname }: URL): boolean {
  const address = hostname.replace(/^\[|\]$/g, '');
  return (
    address === 'localhost' || (ipaddr.isValid(address) && ipaddr.process(address).range() === 'loopback')
  );
}

/**
 * Gives the emulator's address, and rids `env` of all that could lead to a real account: credentials, profiles and
 * other endpoints. Anything but an emulator on this machine is refused.
 */
export function confineToEmulator(env: NodeJS.ProcessEnv): URL {
  const { AWS_ENDPOINT_URL = '', AWS_REGION = 'us-east-1' } = env;
  const emulator = URL.parse(AWS_ENDPOINT_URL);
  if (!emulator || !isLoopback(emulator)) {
    throw new Failure(
      'usage',
      'AWS_ENDPOINT_URL must name an emulator on this machine, as http://127.0.0.1:4566 does. To use anything else, give --real-account.',
    );
  }
  for (const name of Object.keys(env)) if (/^(AWS|AMAZON)_/.test(name)) delete env[name];
  Object.assign(env, {
    AWS_ENDPOINT_URL,
    AWS_REGION,
    AWS_ACCESS_KEY_ID: 'test',
    AWS_SECRET_ACCESS_KEY: 'test',
    AWS_CONFIG_FILE: devNull,
    AWS_SHARED_CREDENTIALS_FILE: devNull,
    AWS_EC2_METADATA_DISABLED: 'true',
  });
  return emulator;
}
