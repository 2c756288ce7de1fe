import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { addDrafts, asBytes, SHED } from '../support/articles.ts';
import { loseReply, openReceiver, worldFor } from '../support/receiver.ts';

/** With a file of several pieces, an empty one, and a text that is not ASCII. */
const BUNDLE = {
  ...SHED,
  'shed/index.md': `${SHED['shed/index.md']}It’s up 🎉\n`,
  'shed/empty.txt': '',
  'shed/tour.mp4': randomBytes(100_001),
};

async function open(bundle) {
  const receiver = await openReceiver();
  const world = await worldFor(receiver);
  await addDrafts(world, { ...bundle, 'z.md': 'Other' });
  return { receiver, world };
}

test('a bundle is one signed delivery that holds its files, and so is its repeat', async () => {
  const { receiver, world } = await open(BUNDLE);
  receiver.faults.push(loseReply);
  await world.runUntil('2027-01-04T09:01:00Z');
  const [first, repeat] = receiver.taken;
  const { fileName, frontMatter, text, files } = first.event.data;
  const carried = files.map(({ path, base64 }) => [path, Buffer.from(base64, 'base64')]);
  expect(asBytes({ [fileName]: frontMatter + text, ...Object.fromEntries(carried) })).toEqual(
    asBytes(BUNDLE),
  );
  expect([repeat.key, repeat.event]).toEqual([first.key, first.event]);
});

test('an article whose copies are lost is held, and never goes out without them', async () => {
  const { receiver, world } = await open(SHED);
  rmSync(join(world.dir, 'images'), { recursive: true });
  await world.runUntil('2027-01-04T09:01:00Z');
  expect(receiver.taken.map(({ event }) => event.data.id)).toEqual(['z']);
  expect(await world.item('shed')).toMatchObject({
    state: 'held',
    reason: expect.stringContaining('floor.pdf'),
  });
});
