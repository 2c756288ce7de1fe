import { onTestFinished } from 'vitest';
import type { Pds } from '../../dev/sandbox/pds.ts';
import { startProxy } from '../../dev/sandbox/proxy.ts';

let shared: Promise<Pds> | undefined;

/** This worker's PDS. It is loaded on first use, so tests that never post do not pay for it. */
export function sharedPds() {
  shared ??= import('../../dev/sandbox/pds.ts').then(async ({ startPds }) => {
    const pds = await startPds();
    // Vitest ends a worker with this signal, which skips the process's exit handlers.
    process.once('SIGTERM', () => pds.close().finally(() => process.kill(process.pid, 'SIGTERM')));
    return pds;
  });
  return shared;
}

/** Secrets in memory. A test may change `passwords` (by variable name) and `stored` as it goes. */
function memorySecrets(passwords = {}) {
  const stored = new Map();
  return {
    passwords,
    stored,
    async credential({ env }) {
      const found = passwords[env];
      return found ? { found } : { missing: `Set ${env} to the account's app password.` };
    },
    async read(name) {
      return stored.get(name);
    },
    async write(name, value) {
      if (!/^[\w./-]+$/.test(name)) throw new Error(`${name} is not a valid name for a secret.`);
      stored.set(name, value);
    },
  };
}

/** A new account behind a proxy of its own, with the target and the secrets that reach it. */
export async function freshBluesky() {
  const pds = await sharedPds();
  const [account, proxy] = await Promise.all([pds.createAccount(), startProxy(pds.service)]);
  onTestFinished(() => proxy.close());
  const passwordEnv = 'BLUESKY_APP_PASSWORD';
  return {
    pds,
    account,
    proxy,
    target: { type: 'bluesky' as const, handle: account.handle, service: proxy.service, passwordEnv },
    secrets: memorySecrets({ [passwordEnv]: account.password }),
  };
}
