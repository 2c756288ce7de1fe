import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Transaction } from '../../src/store/engine/transaction.ts';
import { readItem } from '../../src/store/rows/items.ts';
import { addDrafts, asBytes, filesUnder } from '../support/articles.ts';
import { openWorld } from '../support/world.ts';

const MINE = { 'img/mine.png': 'Mine' };

test.each([
  ['a bundle', { 'a/x.png': 'X', 'a/y.png': 'Y', 'a/index.md': 'A' }, true],
  [
    'an article with files in other folders',
    { 'img/x.png': 'X', 'new/y.png': 'Y', 'a.md': '![](img/x.png) ![](new/y.png)' },
    false,
  ],
])('killed at each step of writing %s, it is all there or none of it stays', async (_, files, isOneStep) => {
  const outcomes = new Set();
  for (let nth = 3, killed = true; killed; nth++) {
    const world = await openWorld('sqlite');
    await addDrafts(world, files);
    const item = await readItem(new Transaction(world.runtime.store), 'a');
    const out = join(world.dir, 'out');
    mkdirSync(join(out, 'img'), { recursive: true });
    writeFileSync(join(out, 'img/mine.png'), 'Mine');
    const task = [out, join(out, `.${item.recordKey}.tmp`), Object.entries(files), nth];
    killed = spawnSync(process.execPath, [
      join(import.meta.dirname, 'killed-at.mjs'),
      JSON.stringify(task),
    ]).signal;

    const seen = Object.keys(filesUnder(out)).filter((path) => path in files);
    if (isOneStep || seen.some((path) => path.endsWith('.md'))) expect([0, 3]).toContain(seen.length);
    const folder = world.runtime.destination(world.runtime.settings.channels.get('posts').destination);
    const { kind } = await folder.settle(item, ['']);
    outcomes.add(kind);
    expect(filesUnder(out)).toEqual(asBytes(kind === 'published' ? { ...MINE, ...files } : MINE));
    await world.runUntil('2027-01-04T09:01:00Z');
    expect(filesUnder(out)).toEqual(asBytes({ ...MINE, ...files }));
  }
  expect([...outcomes]).toEqual(['absent', 'published']);
});
