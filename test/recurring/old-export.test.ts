import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openPosting } from '../support/posting.ts';
import { openWorld, post } from '../support/world.ts';

test('a restore finds occurrences that its export was too early to hold, so history does not stop the rule', async () => {
  const rows = [post('w', { at: '2027-01-08 10:00', repeat: 'weekly' })];
  const { world, texts, ...bluesky } = await openPosting('sqlite', rows, { slots: [] });
  const file = join(world.dir, 'export.jsonl');
  await world.exportTo({ file });
  await world.runUntil('2027-01-30T00:00:00Z');

  const restored = await openWorld('sqlite', { bluesky, slots: [], now: '2027-01-30T00:00:00Z' });
  expect(await restored.restore({ file })).toMatchObject({ foundPublished: 4 });
  expect(await restored.restore({ file })).toMatchObject({ foundPublished: 0 });
  expect(await restored.importHistory({})).toMatchObject({ added: 0 });
  await restored.resume();
  await restored.runUntil('2027-02-06T00:00:00Z');
  expect(await texts()).toHaveLength(5);
});
