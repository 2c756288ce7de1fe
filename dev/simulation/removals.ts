import { execFile } from 'node:child_process';
import { registerHooks } from 'node:module';
import { availableParallelism } from 'node:os';
import { promisify } from 'node:util';
import pMap from 'p-map';

// Shows that the simulation can fail: each safeguard in turn is cut out of the source as it loads.

type Patch = [file: string, from: string, to: string];

const REMOVALS: Record<string, Patch[]> = {
  "the claim's condition": [
    [
      'store/engine/transaction.ts',
      'this.store.commit(version, writes)',
      `this.store.commit(version, writes.map((write) =>
        write.key.pk.startsWith('item#') && writes.some(({ data }) => data?.state === 'claimed' && data.slotId)
          ? { ...write, ...(write.kind !== 'check' && { expected: undefined }) } : write))`,
    ],
  ],
  'the stored record key': [
    [
      'steps/attempt.ts',
      'const destination = destinationOf(ledger, lock);',
      `const destination = destinationOf(ledger, lock);
      item = { ...item, recordKey: (await import('../domain/items/record-key.ts')).nextRecordKey(item, ledger.now()) };
      lock &&= slot.preparation ? { ...lock, payload: destination.compose(item, slot.preparation.value, ledger.now(), ledger.channel.timezone) } : lock;`,
    ],
  ],
  'the send lock': [
    [
      'store/rows/channels.ts',
      "tx.get<SendLock>(keyOf(channel, 'send'))",
      "tx.get(keyOf(tx.slotId, 'send'))",
    ],
    ['store/rows/channels.ts', "tx.put(keyOf(channel, 'send')", "tx.put(keyOf(tx.slotId, 'send')"],
    ['store/rows/channels.ts', "tx.delete(keyOf(channel, 'send')", "tx.delete(keyOf(tx.slotId, 'send')"],
    ['store/rows/channels.ts', "tx.guard(keyOf(channel, 'send')", "tx.guard(keyOf(tx.slotId, 'send')"],
    ['steps/attempt.ts', 'const lock = await', 'tx.slotId = slot.id; const lock = await'],
    ...['Promise<SendLock | undefined> {', 'Promise<Unavailable | undefined> {'].map(
      (opening): Patch => ['steps/settle.ts', opening, `${opening} ledger.work.tx.slotId = slot.id;`],
    ),
    ['operations/changes/proposal.ts', 'const lock = ', 'this.work.tx.slotId = item.slotId; const lock = '],
  ],
  'the not-before rule, for labels': [['domain/slot-run/pool.ts', ', dueBy: at - 1', '']],
  "a label's claim on its slot": [['domain/slot-run/pool.ts', "plannedFor === 'keep'", 'false']],
  'the not-before rule, for sends': [
    ['steps/attempt.ts', 'await runtime.clock.sleepUntil(slot.at);\n\n  const now', 'const now'],
  ],
  "the filter's gates": [
    ['domain/slot-run/selection.ts', 'if (!objection)\n', "if (objection?.action !== 'wait')\n"],
  ],
  'the search for a rehash': [['domain/gates/citation.ts', 'if (repeated && ', 'if (false && ']],
  "Mastodon's lease": [['destinations/mastodon/reading/read-back.ts', 'clock.now() >= end', 'true']],
  'the recheck at dispatch': [
    ['steps/attempt.ts', 'return objection && giveUp(', 'return undefined && giveUp('],
  ],
};

const MOST_SEEDS = 3000;

function patchOnLoad(patches: Patch[]): void {
  registerHooks({
    load(url, context, next) {
      const loaded = next(url, context);
      for (const [file, from, to] of patches.filter(([file]) => url.endsWith(`/src/${file}`))) {
        const source = String(loaded.source);
        if (source.split(from).length !== 2) throw new Error(`${file} should have "${from}" once.`);
        loaded.source = source.replace(from, to);
      }
      return loaded;
    },
  });
}

/** With `guarantee`, it goes on past violations of any other. */
async function search(name: string, patches: Patch[], guarantee?: string): Promise<void> {
  patchOnLoad(patches);
  const { simulate } = await import('./run.ts');
  let total = 0;
  for (let seed = 1; seed <= MOST_SEEDS; seed++) {
    const { slots, violation } = await simulate(seed);
    total += slots;
    if (!violation) continue;
    if (violation.guarantee === 'error') throw new Error(violation.message);
    if (guarantee && violation.guarantee !== guarantee) continue;
    return console.log(
      `Without ${name}: ${violation.guarantee}, within ${total} slots. ${violation.message}`,
    );
  }
  throw new Error(`Without ${name}, ${total} slots showed no violation.`);
}

process.env.AWS_EC2_METADATA_DISABLED = 'true';
const [chosen = '', guarantee] = process.argv.slice(2);
const patches = REMOVALS[chosen];
if (patches) await search(chosen, patches, guarantee);
else if (chosen) throw new Error(`The removals are: ${Object.keys(REMOVALS).join('; ')}.`);
else {
  // A module is loaded once, so each removal needs a process of its own.
  const inOwnProcess = async (name: string) =>
    process.stdout.write((await promisify(execFile)(process.execPath, [import.meta.filename, name])).stdout);
  await pMap(Object.keys(REMOVALS), inOwnProcess, { concurrency: availableParallelism() });
}
