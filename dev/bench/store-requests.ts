import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import type { Item } from '../../src/domain/items/item.ts';
import { FINGERPRINTS_SEARCHED } from '../../src/domain/sameness/history.ts';
import { newSlot } from '../../src/domain/slot-run/slot.ts';
import { HOUR, MINUTE } from '../../src/domain/time.ts';
import { type Cursor, runToWait } from '../../src/hosts/local/stepper.ts';
import { openWorkspace } from '../../src/hosts/local/workspace.ts';
import { planSlots } from '../../src/operations/channels/plan-slots.ts';
import { add } from '../../src/operations/items/add.ts';
import { requireItem } from '../../src/operations/scope.ts';
import type { Runtime } from '../../src/runtime/runtime.ts';
import { Work } from '../../src/runtime/work.ts';
import { channelNamed } from '../../src/settings/schema.ts';
import { Transaction } from '../../src/store/engine/transaction.ts';
import { readSlot } from '../../src/store/rows/slots.ts';
import { tempFolder } from './command.ts';
import { countedStore } from './counted-store.ts';
import { madeUpPosts } from './stock.ts';
import { printTable } from './summary.ts';

const [FEW, MANY] = [100, 100_000];
const SLOT_AT = Date.parse('2027-01-04T09:00:00Z');
const CHANNEL = { timezone: 'UTC', slots: ['09:00'], destination: { type: 'folder', path: 'out' } };

/** What a clean slot asks of the store, from its opening to its outcome. */
export async function run(): Promise<void> {
  const few = await measure(FEW, FEW);
  const longQueue = await measure(MANY, FEW);
  const longHistory = await measure(FEW, MANY);
  printTable([few, longQueue, longHistory]);
}

async function measure(queued: number, published: number) {
  const runtime = openRuntime();
  const channel = channelNamed(runtime.settings, 'posts');
  await fill(runtime, queued, published);
  await planSlots(runtime, channel);

  const { store, counts } = countedStore(runtime.store);
  const { id: slotId } = newSlot(channel, SLOT_AT, false, SLOT_AT);
  let cursor: Cursor | undefined = { input: { slotId }, wakeAt: SLOT_AT - channel.lead };
  while (cursor) {
    await runtime.clock.sleepUntil(cursor.wakeAt);
    cursor = await runToWait({ ...runtime, store }, cursor);
  }
  const slot = await readSlot(new Transaction(runtime.store), slotId);
  if (slot?.state !== 'published') throw new Error(`${slotId} was not a clean slot: ${slot?.detail}`);
  const { calls, requests, bytes } = counts;
  return { queued, published, calls, 'DynamoDB requests': requests, 'kB read': Math.round(bytes / 1000) };
}

/** One item comes through intake, and the rest are copies that are stored directly, which takes far less time. */
async function fill(runtime: Runtime, queued: number, published: number): Promise<void> {
  await add(runtime, { rows: [{ data: { id: 'first', text: 'The first in line.' } }] });
  const first = await requireItem(new Transaction(runtime.store), 'first');
  let work = new Work(runtime);
  for (const fields of stock(queued - 1, published)) {
    work.createItem({ ...first, rank: `${first.rank}V`, ...fields });
    if (work.hasRoom()) continue;
    await work.commit();
    work = new Work(runtime);
  }
  await work.commit();
}

/**
 * The history is a piece a minute, so all of it is inside the sibling window. The pieces that a slot reads are
 * articles with a title, tags and a fingerprint of full length, which take more pages than posts do.
 */
function* stock(queued: number, published: number): Generator<Partial<Item>> {
  for (let n = 0; n < queued; n++) yield { id: `queued-${n}`, content: { text: `Queued ${n}` } };
  const texts = [...madeUpPosts(FINGERPRINTS_SEARCHED)];
  for (let age = 0; age < published; age++) {
    const text = texts[age];
    const summary = texts.slice(age, age + 5).join(' ');
    const content = text
      ? { text, summary, title: text.slice(0, 80), tags: text.split(' ').slice(0, 4) }
      : { text: `Published ${age}` };
    yield { id: `published-${age}`, state: 'published', content, publishedAt: SLOT_AT - HOUR - age * MINUTE };
  }
}

/** The local wiring, on a clock that moves only when something sleeps on it. */
function openRuntime(): Runtime {
  const dir = tempFolder();
  writeFileSync(join(dir, 'slotline.yaml'), stringify({ channels: { posts: CHANNEL } }));
  let now = SLOT_AT - HOUR;
  const clock = {
    now: () => now,
    async sleepUntil(time: number) {
      now = Math.max(now, time);
    },
  };
  const observer = { transition() {}, async notify() {}, error: console.error };
  return openWorkspace(dir, { observer, clock, env: {} }).runtime();
}
