import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { openCli } from './support/cli.ts';

// The fixture is what format 2 stored. It is never regenerated: a later format adds a folder and a migration.
// Its services' addresses are ports of loopback on which nothing listens.

const FIXTURE = join(import.meta.dirname, 'fixtures/format-2');
const expected = JSON.parse(readFileSync(join(FIXTURE, 'expected.json'), 'utf8'));

function open({ withData }) {
  const cli = openCli({});
  cpSync(FIXTURE, cli.cwd, { recursive: true });
  if (withData) cpSync(join(FIXTURE, 'data'), join(cli.cwd, '.slotline'), { recursive: true });
  cli.clock.set('2027-01-05T10:00:00Z');
  return cli;
}

/** What a user would miss: the memory of imports and of the gates, the files, the groups, and what comes back. */
async function expectItToCarryOn({ json, clock, cwd }) {
  expect(await json('import', 'stock.jsonl')).toMatchObject({ ok: true, added: 0, warnings: [] });
  const again = await json('add', 'It runs while you sleep.', '-c', 'articles');
  expect(again.problems).toMatchObject([{ check: 'duplicate' }]);
  const { items } = await json('hold', 'both@posts', '--all', '--dry-run');
  expect(items.map(({ id }) => id).sort()).toEqual(['both@posts', 'both@toots']);
  const stored = (folder) => readdirSync(join(cwd, folder, 'images')).sort();
  expect(stored('.slotline')).toEqual(stored('data'));

  for (const time of ['05T12', '05T17', '06T09', '06T12', '06T17', '07T09', '07T17']) {
    clock.set(`2027-01-${time}:00:00Z`);
    await json('run', '--once');
  }
  const { slots } = await json('slots', '--since', '2027-01-05 12:00', '--state', 'published,substituted');
  // The occurrence of the 6th was cancelled.
  expect(slots.map(({ itemId }) => itemId)).toEqual([
    'offer',
    'hours~20270105T1700',
    expect.stringMatching(/^feed-/),
    'tip~2',
    'shed',
    'hours~20270107T1700',
  ]);
  expect(readdirSync(join(cwd, 'out/shed')).sort()).toEqual(['index.md', 'roof.png']);
  expect((await json('show', 'hours~20270120T1700')).item).toMatchObject({
    state: 'queued',
    origin: 'hours',
  });
}

test('data stored at format 2 opens whole', async () => {
  const cli = open({ withData: true });

  expect((await cli.json('queue')).items).toMatchObject(expected.items);
  expect((await cli.json('slots')).slots).toMatchObject(expected.slots);
  expect((await cli.json('feeds')).feeds).toMatchObject(expected.feeds);
  for (const [id, events] of Object.entries(expected.trails))
    expect((await cli.json('trail', id)).events).toMatchObject(events);
  expect((await cli.json('token', 'list')).tokens).toMatchObject([{ name: 'reader' }]);
  await expectItToCarryOn(cli);
});

test('an export at format 2 restores whole', async () => {
  const cli = open({ withData: false });
  expect((await cli.json('restore', 'export.jsonl')).ok).toBe(true);
  await cli.json('resume', 'articles');

  // All but what the planner says of it, since a restore pauses the channels.
  const kept = ({ predictedAt, predictedRefusal, code, check, reason, remedies, ...item }) => item;
  const byId = (items) => Object.fromEntries(items.map((item) => [item.id, kept(item)]));
  expect(byId((await cli.json('queue')).items)).toMatchObject(byId(expected.items));
  for (const [id, events] of Object.entries(expected.trails))
    expect((await cli.json('trail', id)).events.slice(0, events.length)).toMatchObject(events);
  await expectItToCarryOn(cli);
});
