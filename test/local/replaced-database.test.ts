import { cpSync, existsSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { createApp } from '../../src/faces/web/app.ts';
import { fillSlots } from '../../src/hosts/local/fill-slots.ts';
import { openWorkspace } from '../../src/hosts/local/workspace.ts';
import { openCli } from '../support/cli.ts';
import { instant } from '../support/clock.ts';

const NINE = instant('2027-01-04T00:00:00Z');

async function stocked() {
  const cli = openCli();
  await cli.slotline('add', 'The bridge is closed', '--id', 'wrong');
  await cli.slotline('add', 'Market day moves to Friday', '--id', 'right');
  const errors = [];
  const observer = { transition() {}, async notify() {}, error: (message) => errors.push(message) };
  const [data, aside] = [join(cli.cwd, '.slotline'), join(cli.cwd, 'aside')];
  const open = (clock = cli.clock) => openWorkspace(cli.cwd, { observer, clock, env: {} });

  /** Runs the engine from just before nine until just after, and does each deed when the clock reaches its second. */
  async function runAcrossNine(deeds) {
    const stop = new AbortController();
    const waiting = [...deeds, [5, () => stop.abort()]];
    cli.clock.set(NINE - 6000);
    const sleepUntil = async (at) => {
      await setImmediate();
      await cli.clock.sleepUntil(at);
      if (waiting[0] && at >= NINE + waiting[0][0] * 1000) await waiting.shift()[1]();
    };
    await fillSlots(open({ now: cli.clock.now, sleepUntil }), stop.signal);
    return existsSync(join(cli.cwd, 'out')) ? readdirSync(join(cli.cwd, 'out')) : [];
  }
  return { ...cli, data, aside, errors, open, runAcrossNine };
}

const replacements = {
  async 'deleted, and a copy put back'({ data, aside }) {
    cpSync(data, aside, { recursive: true });
    rmSync(data, { recursive: true });
    renameSync(aside, data);
  },
  async 'moved away, and an export restored'({ data, aside, slotline }) {
    await slotline('export', 'backup.jsonl');
    renameSync(data, aside);
    await slotline('restore', 'backup.jsonl');
    await slotline('resume');
  },
};

test.each(Object.keys(replacements))(
  'an item cancelled after the database was %s is not sent',
  async (how) => {
    const folder = await stocked();
    const replaceAndCancel = async () => {
      await replacements[how](folder);
      await folder.slotline('cancel', 'wrong');
    };

    expect(await folder.runAcrossNine([[-4, replaceAndCancel]])).toEqual(['right.md']);
    expect(folder.errors).toEqual([expect.stringContaining('has been deleted, moved or replaced')]);
  },
);

test('a database deleted in the last moment before a send sends nothing, and is not made anew', async () => {
  const { data, runAcrossNine } = await stocked();

  expect(await runAcrossNine([[0, () => rmSync(data, { recursive: true })]])).toEqual([]);
  expect(existsSync(data)).toBe(false);
});

test('a database that is moved away and back is taken up again', async () => {
  const { data, aside, runAcrossNine } = await stocked();
  const deeds = [
    [-4, () => renameSync(data, aside)],
    [-2, () => renameSync(aside, data)],
  ];

  expect(await runAcrossNine(deeds)).toEqual(['wrong.md']);
});

test('an engine that has lost only the log of its database stops', async () => {
  const { data, runAcrossNine } = await stocked();

  await expect(runAcrossNine([[-4, () => rmSync(join(data, 'slotline.db-wal'))]])).rejects.toMatchObject({
    problems: [{ code: 'database_torn' }],
  });
});

test('a server says that the database has gone, and then works on the one that takes its place', async () => {
  const { data, open, slotline, json } = await stocked();
  const app = createApp({ runtime: open().runtime, signIn: { token: 't', scopes: ['read', 'write'] } });
  const add = async (text) => {
    const request = { method: 'POST', headers: { authorization: 'Bearer t', host: 'localhost' } };
    return (await app.request('/api/add', { ...request, body: JSON.stringify({ rows: [{ text }] }) })).json();
  };

  rmSync(data, { recursive: true });
  expect(await add('Lost in the gap')).toMatchObject({ problems: [{ code: 'database_gone' }] });
  await slotline('add', 'A fresh start');
  await add('Kept');

  expect((await json('queue')).items.map(({ text }) => text)).toEqual(['A fresh start', 'Kept']);
});
