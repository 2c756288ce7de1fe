import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { readFiles } from '../../src/intake/files.ts';
import { stockFiles } from '../../src/intake/stock-files.ts';
import { settingsSchema } from '../../src/settings/schema.ts';
import { Transaction } from '../../src/store/engine/transaction.ts';
import { listItems, replaceItem } from '../../src/store/rows/items.ts';
import { openWorld } from '../support/world.ts';

const CHANNEL = {
  timezone: 'Europe/London',
  slots: ['09:00', '12:00', '18:00'],
  destination: { type: 'folder', path: 'out' },
};

const lineOf = (row) => JSON.stringify(typeof row === 'string' ? { text: row } : row);

/** A world whose user keeps stock files. A row is an object, or just its text. */
export async function openDesk(store = 'sqlite', options = {}) {
  const world = await openWorld(store, options);
  const write = (name, content) => {
    mkdirSync(dirname(join(world.dir, name)), { recursive: true });
    writeFileSync(join(world.dir, name), Array.isArray(content) ? content.map(lineOf).join('\n') : content);
  };
  async function read(paths, flags = {}) {
    const { rows, unreadable } = await readFiles(paths, { cwd: world.dir });
    const stock = stockFiles(paths, rows, world.dir, world.dir);
    return world.importFiles({ rows, unreadable, stock, ...flags });
  }
  const texts = async (...states) =>
    (await world.queue()).items.filter(({ state }) => states.includes(state)).map(({ text }) => text);

  return Object.assign(world, {
    write,
    read,
    /** Saves the file with these rows, and imports it. */
    save(rows, { file = 'stock.jsonl', ...flags } = {}) {
      write(file, rows);
      return read([file], flags);
    },
    queued: () => texts('queued', 'claimed'),
    sent: () => texts('published'),
    setChannels(channels) {
      const whole = Object.entries(channels).map(([name, own]) => [name, { ...CHANNEL, ...own }]);
      world.runtime = {
        ...world.runtime,
        settings: settingsSchema.parse({ channels: Object.fromEntries(whole) }),
      };
    },
    /** Leaves the items as format 1 stored them, with nothing of their rows but the checksums. */
    async forgetRows() {
      const tx = new Transaction(world.runtime.store);
      for (const item of await listItems(tx, 'posts')) replaceItem(tx, item, { ...item, row: undefined });
      await tx.commit();
    },
  });
}
