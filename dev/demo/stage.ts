import { copyFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ceilToSecond, type Instant, rfc3339, SECOND } from '../../src/domain/time.ts';
import { SETTINGS_FILE } from '../../src/settings/file.ts';
import { type Account, startPds } from '../sandbox/pds.ts';
import { type FaultProxy, startProxy } from '../sandbox/proxy.ts';

export const CHANNEL = 'posts';
export const STOCK_FILE = 'stock.jsonl';

/** Time to import the stock and start the engine, on a slow machine too. */
const HEAD_START = 5 * SECOND;
const SPACING = 3 * SECOND;
/** Shorter than the spacing, so that each slot's story is over before the next begins. */
const LEAD = '2s';

export interface Stage {
  dir: string;
  /** The commands' whole environment. None of the user's is in it, so no real password is within reach. */
  env: NodeJS.ProcessEnv;
  settings: string;
  /** The time of the cadence's slot with this index. */
  slotTime(index: number): Instant;
  account: Account;
  proxy: FaultProxy;
  close(): Promise<void>;
}

/** A PDS behind a proxy that can misbehave, and a folder whose cadence is about to begin. */
export async function setStage(slotCount: number): Promise<Stage> {
  const pds = await startPds();
  const proxy = await startProxy(pds.service);
  const account = await pds.createAccount('our-garden');
  // The stock mentions this account, and a mention needs a handle that resolves.
  await pds.createAccount('seed-library');

  const dir = mkdtempSync(join(tmpdir(), 'slotline-demo-'));
  process.once('exit', () => rmSync(dir, { recursive: true, force: true, maxRetries: 3 }));
  copyFileSync(new URL(STOCK_FILE, import.meta.url), join(dir, STOCK_FILE));

  const first = ceilToSecond(Date.now() + HEAD_START);
  const slotTime = (index: number) => first + index * SPACING;
  const cadence = Array.from({ length: slotCount }, (_, index) => `"${timeOfDay(slotTime(index))}"`);
  const settings = `channels:
  ${CHANNEL}:
    timezone: UTC
    slots: [${cadence.join(', ')}]
    lead: ${LEAD} # how long before its time a slot claims its item
    cards: false # a link's card is read from its page, and this demonstration stays offline
    destination:
      type: bluesky
      handle: ${account.handle}
      service: ${proxy.service}
      passwordEnv: DEMO_PASSWORD
`;
  writeFileSync(join(dir, SETTINGS_FILE), settings);

  return {
    dir,
    env: { DEMO_PASSWORD: account.password },
    settings,
    slotTime,
    account,
    proxy,
    async close() {
      await proxy.close();
      await pds.close();
    },
  };
}

export const timeOfDay = (at: Instant): string => rfc3339(at).slice(11, 19);
