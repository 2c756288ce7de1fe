import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PDS } from '@atproto/pds';
import { type Account, createAccount, type Post } from './account.ts';
import { closeServer, LOOPBACK, listenOnLoopback } from './loopback.ts';
import { tokenExpiry } from './token-expiry.ts';

export type { Account, Post };

export interface Pds {
  service: string;
  /** Where its accounts' DID documents are. */
  directory: string;
  /** Makes `<name>.test`. A name has 3 to 18 letters, digits or hyphens. */
  createAccount(name?: string): Promise<Account>;
  close(): Promise<void>;
}

// Node and Vitest disagree about what this CommonJS bundle's default export is.
const plc: typeof import('@did-plc/server') = createRequire(import.meta.url)('@did-plc/server');

const randomHex = () => randomBytes(32).toString('hex');

/**
 * Runs Bluesky's reference PDS, with a DID directory in memory, in this process. It reaches no other machine.
 * Both are served from our own sockets, because their `start` methods would listen on every interface.
 */
export async function startPds({ blobUploadLimit = 5 * 2 ** 20 } = {}): Promise<Pds> {
  const directoryServer = createServer(plc.PlcServer.create({ db: plc.Database.mock() }).app);
  // Longer than any client keeps an idle socket, so that no request races the server's closing of one.
  const server = createServer({ keepAliveTimeout: 90_000 });
  const [directoryPort, port] = await Promise.all([
    listenOnLoopback(directoryServer),
    listenOnLoopback(server),
  ]);
  const service = `http://${LOOPBACK}:${port}`;

  const dataDirectory = mkdtempSync(join(tmpdir(), 'slotline-pds-'));
  const removeData = () => rmSync(dataDirectory, { recursive: true, force: true });
  process.once('exit', removeData);

  const blobs = join(dataDirectory, 'blobs');
  const jwtSecret = randomHex();
  const pds = await PDS.fromEnv({
    devMode: true,
    port,
    dataDirectory,
    blobstoreDiskLocation: blobs,
    // By name, since the PDS will not resolve a DID at a bare IP address.
    didPlcUrl: `http://localhost:${directoryPort}`,
    serviceHandleDomains: ['.test'],
    blobUploadLimit,
    inviteRequired: false,
    rateLimitsEnabled: false,
    enableDidDocWithSession: true,
    crawlers: [],
    jwtSecret,
    adminPassword: randomHex(),
    plcRotationKeyK256PrivateKeyHex: randomHex(),
  });
  // A handle from elsewhere would be looked up in DNS and on the web.
  pds.ctx.idResolver.handle.resolve = async () => undefined;
  const passwords = new Map<string, string>();
  shortenLogins(pds, passwords);
  const { expire, apply } = tokenExpiry(pds, jwtSecret);
  await pds.ctx.sequencer.start();
  server.on('request', apply).on('request', pds.app);

  let unnamed = 0;
  return {
    service,
    directory: `http://${LOOPBACK}:${directoryPort}`,
    async createAccount(name = `account-${++unnamed}`) {
      const account = await createAccount({ pds, service, expire, blobs }, name);
      passwords.set(account.did, account.password);
      return account;
    },
    async close() {
      await Promise.all([closeServer(server), closeServer(directoryServer)]);
      await pds.destroy();
      process.off('exit', removeData);
      removeData();
    },
  };
}

/** The PDS pads every login to 350 ms. An account's own password skips that; any other takes the real path. */
function shortenLogins({ ctx: { accountManager } }: PDS, passwords: Map<string, string>): void {
  const login = accountManager.login.bind(accountManager);
  accountManager.login = async (input) => {
    const handle = input.identifier.toLowerCase() as `${string}.${string}`;
    const user = await accountManager.getAccount(handle);
    if (!user || passwords.get(user.did) !== input.password) return login(input);
    return { user, appPassword: { name: 'sandbox', privileged: false }, isSoftDeleted: false };
  };
}
