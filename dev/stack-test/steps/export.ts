import assert from 'node:assert/strict';
import { join } from 'node:path';
import type { exportTo } from '../../../src/operations/backup/export.ts';
import type { ResultOf } from '../../../src/operations/operation.ts';
import type { ItemView } from '../../../src/operations/views.ts';
import type { Step } from '../step.ts';

export const exportAll: Step = {
  name: 'export',
  async run({ site }) {
    const file = join(site.dir, 'backup.jsonl');
    const { items, slots, images } = await site.run<ResultOf<typeof exportTo>>('export', '--aws', file);
    assert(items > 0 && slots > 0 && images > 0, 'The export lacks what the other steps made.');

    await site.run('restore', file);
    const stock = async (...flags: string[]) =>
      (await site.run<{ items: ItemView[] }>('queue', ...flags)).items
        .map(({ id, state }) => `${id} ${state}`)
        .sort();
    assert.deepEqual(await stock(), await stock('--aws'));
    return `Restored on this machine, its ${items} items are those of the stack.`;
  },
};
