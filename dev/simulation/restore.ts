import { destinations } from '../../src/destinations/index.ts';
import { channelRecords } from '../../src/operations/backup/channel-records.ts';
import { readBack } from '../../src/operations/backup/read-back.ts';
import type { ExportRecord } from '../../src/operations/backup/records.ts';
import { restoreChunk } from '../../src/operations/backup/restore-chunk.ts';
import { makeOccurrences } from '../../src/operations/recurring/make-occurrences.ts';
import type { Runtime } from '../../src/runtime/runtime.ts';
import { transact } from '../../src/runtime/work.ts';
import { Transaction } from '../../src/store/engine/transaction.ts';
import { listItems } from '../../src/store/rows/items.ts';
import { Actor } from './actor.ts';
import { runtimeFor } from './runtime.ts';
import { openStore } from './stores.ts';
import type { World } from './world.ts';

const nothing = async () => {};

/** An export from some moment of the run. In the end it is restored, as if the store had been lost. */
export class OlderExport {
  readonly #world: World;
  readonly #records: ExportRecord[] = [];
  #exportedAt = 0;

  constructor(world: World) {
    this.#world = world;
  }

  takeWithin(span: number): void {
    const { timeline, random, site, scenario, store } = this.#world;
    timeline.after(random.between(0, span), async () => {
      const { name } = scenario.channel;
      if (site.channelOf(this.#world).name !== name) return;
      const runtime = { ...runtimeFor(new Actor(this.#world, 'export')), store };
      this.#exportedAt = runtime.clock.now();
      for await (const record of channelRecords(runtime, name)) this.#records.push(record);
    });
  }

  /** Whatever the new store has yet to send, and has in truth gone out, must be found at the PDS by its key. */
  async check(): Promise<void> {
    const { journal, timeline, scenario, pds, landed } = this.#world;
    const { channel, settings } = scenario;
    const clock = { now: () => timeline.peak, sleepUntil: nothing };
    const secrets = {
      credential: async () => ({ found: pds.password }),
      read: async () => undefined,
      write: nothing,
    };
    const runtime: Runtime = {
      ...runtimeFor(new Actor(this.#world, 'restore')),
      settings,
      clock,
      store: (await openStore('sqlite', 0, journal)).store,
      destination: destinations({
        secrets,
        clock,
        transport: async (request) => pds.answer(request),
        dir: '',
      }),
    };
    await restoreChunk(runtime, this.#records);
    const exported = this.#records.flatMap((record) => (record.type === 'item' ? record.item : []));
    await readBack(
      runtime,
      channel,
      exported.filter(({ state }) => state !== 'published'),
      this.#exportedAt,
    );
    await transact(runtime, (work) => makeOccurrences(work, channel));

    for (const item of await listItems(new Transaction(runtime.store), channel.name)) {
      const hasLanded = landed.some(({ itemId }) => itemId === item.id);
      const isKnown =
        item.state === 'published' ||
        (await runtime.destination(channel.destination).lookUp(item)).kind === 'published';
      journal.check(
        'G1',
        isKnown === hasLanded,
        `After a restore, ${item.id} is ${isKnown ? '' : 'not '}taken to have gone out.`,
      );
      if (hasLanded && !exported.some(({ id }) => id === item.id))
        journal.count('restore: found a return that the export lacked');
    }
  }
}
