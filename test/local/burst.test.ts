import { EventEmitter, once } from 'node:events';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import Libsql from 'libsql';
import { expect, onTestFinished, test, vi } from 'vitest';
import { MINUTE, SECOND } from '../../src/domain/time.ts';
import { Engine } from '../../src/hosts/local/engine.ts';
import { sqliteExecutions } from '../../src/hosts/local/executions.ts';
import { inTurns, TOGETHER } from '../../src/hosts/local/turns.ts';
import { wakeEarlyAmong } from '../../src/hosts/local/wake-early.ts';
import { openWorkspace, WAKE_EARLY } from '../../src/hosts/local/workspace.ts';
import { OPERATIONS as operations } from '../../src/operations/list.ts';
import { settingsSchema } from '../../src/settings/schema.ts';
import { openDatabase } from '../../src/store/engine/sqlite.ts';
import { Transaction } from '../../src/store/engine/transaction.ts';
import { readSendLock } from '../../src/store/rows/channels.ts';
import { instant, virtualClock } from '../support/clock.ts';
import { openReceiver } from '../support/receiver.ts';
import { expectWholeRecord, post, slotAt, tempDir } from '../support/world.ts';

const AT = instant('2027-01-04T09:10:00Z');
const observer = { transition() {}, async notify() {}, error: (_, cause) => expect.unreachable(cause) };

/** Unlike the virtual clock, it keeps its sleepers waiting until it is set. */
function heldClock(now) {
  const changes = new EventEmitter();
  return {
    now: () => now,
    async sleepUntil(time) {
      while (now < time) await once(changes, 'set');
    },
    set(time) {
      now = time;
      changes.emit('set');
    },
  };
}

/** Channels on one SQLite file, each with one post for 09:10 to the same webhook. Their slots are open. */
async function openBurst(count) {
  const dir = tempDir();
  const receiver = await openReceiver();
  const names = Array.from({ length: count }, (_, n) => `c${n}`);
  const channel = { timezone: 'UTC', slots: ['mon 09:10'], destination: receiver.target };
  const channels = Object.fromEntries(names.map((name) => [name, channel]));
  writeFileSync(join(dir, 'slotline.yaml'), JSON.stringify({ channels }));

  const clock = heldClock(AT - 2 * MINUTE);
  receiver.clock = clock;
  const open = () => openWorkspace(dir, { clock, observer, env: receiver.env });
  const { executions, runtime: wired } = open();
  const real = wired();
  const burst = {
    dir,
    names,
    receiver,
    clock,
    /** The view of another process. */
    outside: open().runtime(),
    /** Hears `[what, channel]` for each flush of the disk, on either side, and before each request. */
    listener: (_event) => {},

    /** Lets every slot do its reading and connect. `ended` settles when the sends have been recorded. */
    async wake() {
      const connections = [];
      const connected = new Promise((resolve) =>
        receiver.server.on('connection', (socket) => connections.push(socket) === count && resolve()),
      );
      clock.set(executions.nextWake(clock.now()));
      const ended = engine.runDue();
      await connected;
      return { connections, ended };
    },
  };
  const destination = (target) => ({
    ...real.destination(target),
    send(item, ...rest) {
      burst.listener(['send', item.channel]);
      return real.destination(target).send(item, ...rest);
    },
  });
  const runtime = { ...real, ...inTurns(clock), destination };
  const engine = new Engine(() => runtime, executions);

  const { exec } = Libsql.prototype;
  const spy = vi.spyOn(Libsql.prototype, 'exec').mockImplementation(function (sql) {
    if (sql === 'COMMIT') burst.listener(['flushing']);
    exec.call(this, sql);
    if (sql === 'COMMIT') burst.listener(['flushed']);
  });
  onTestFinished(() => spy.mockRestore());

  await operations.add(real, { rows: names.map((name) => ({ data: post(name, { channel: name }) })) });
  await engine.runDue();
  return burst;
}

const idsTaken = ({ taken }) => taken.map(({ event }) => event.data.id).sort();

/** `['a', 'a', 'b']` becomes `['2 a', '1 b']`. */
const inRuns = (words) =>
  [...`${words.join(' ')} `.matchAll(/(\w+ )\1*/g)].map(
    ([run, word]) => `${run.length / word.length} ${word.trim()}`,
  );

test('a burst wakes earlier, connects ahead, and records its attempts a hundred to a flush before they leave', async () => {
  const burst = await openBurst(120);
  const { connections, ended } = await burst.wake();
  expect(burst.clock.now()).toBe(AT - 2 * WAKE_EARLY);
  expect(connections.filter(({ bytesRead }) => bytesRead > 0)).toEqual([]);

  const order = [];
  const locks = [];
  burst.listener = ([what, channel]) => {
    if (what !== 'flushing') order.push(what);
    // The row is read within this call, and so before the request.
    if (channel) locks.push(readSendLock(new Transaction(burst.outside.store), channel));
  };
  burst.clock.set(AT);
  await ended;

  expect(inRuns(order)).toEqual([
    '1 flushed',
    '20 send',
    '1 flushed',
    '100 send',
    expect.stringMatching(/flushed/),
  ]);
  expect((await Promise.all(locks)).map((lock) => lock?.itemId).sort()).toEqual(burst.names.toSorted());
  expect(idsTaken(burst.receiver)).toEqual(burst.names.toSorted());
  expect(connections).toHaveLength(120);
});

test('a pause or a cancel after the reading stops its own send, and no other of its group', async () => {
  const burst = await openBurst(4);
  const { connections, ended } = await burst.wake();
  await operations.pause(burst.outside, { channel: 'c1' });
  await operations.cancel(burst.outside, { ids: ['c2'] });
  burst.clock.set(AT);
  await ended;

  expect(idsTaken(burst.receiver)).toEqual(['c0', 'c3']);
  expect(connections.filter(({ bytesRead }) => bytesRead === 0)).toHaveLength(2);
  await expectWholeRecord(burst.outside);
});

test('a crash at any flush or request of a group loses no post, and repeats one only with its id and body', async () => {
  const burst = await openBurst(3);
  const { ended } = await burst.wake();
  // A copy of the files is what a process that was killed at that moment leaves behind.
  const crashes = [];
  const sent = [];
  burst.listener = ([, channel]) => {
    const dir = tempDir();
    cpSync(burst.dir, dir, { recursive: true, filter: (file) => !file.endsWith('-shm') });
    crashes.push({ dir, sent: [...sent] });
    if (channel) sent.push(channel);
  };
  burst.clock.set(AT);
  await ended;
  burst.listener = () => {};
  const { receiver } = burst;
  const first = new Map(receiver.taken.map(({ key, event }) => [event.data.id, { key, event }]));

  const repeats = [];
  for (const { dir, sent } of crashes) {
    receiver.taken.length = 0;
    receiver.clock = virtualClock(AT + 10 * SECOND);
    const { runtime, executions } = openWorkspace(dir, {
      clock: receiver.clock,
      observer,
      env: receiver.env,
    });
    await new Engine(runtime, executions).runDue();

    expect(new Set([...sent, ...idsTaken(receiver)])).toEqual(new Set(burst.names));
    const again = receiver.taken.filter(({ event }) => sent.includes(event.data.id));
    expect(again).toMatchObject(again.map(({ event }) => first.get(event.data.id)));
    repeats.push(again.length);
    const { slots } = await operations.slots(runtime(), { since: '2027-01-04' });
    expect(slots.map(({ state }) => state)).toEqual(['published', 'published', 'published']);
    await expectWholeRecord(runtime());
  }
  // Either side of the attempts' flush, before each request, and before the first answer's flush. Then after the last.
  expect([...repeats.slice(0, 6), repeats.at(-1)]).toEqual([0, 0, 0, 1, 2, 3, 0]);
});

test('a burst wakes a slot less early if it would hold up an earlier one of its channel, or outlast its grace', () => {
  const executions = sqliteExecutions(openDatabase(':memory:'));
  const channel = { timezone: 'UTC', slots: [], destination: { type: 'folder', path: 'out' } };
  const settings = settingsSchema.parse({
    channels: { c0: channel, c1: channel, c2: { ...channel, grace: '4s' } },
  });
  const runtime = { settings, wakeEarly: WAKE_EARLY, clock: virtualClock(AT - 5 * SECOND) };
  const add = (channel, at, wakeAt) => {
    const slotId = slotAt(at, channel);
    executions.set({ name: slotId, slotId, at });
    executions.save(slotId, { state: 'dispatch', input: { slotId }, wakeAt });
  };
  for (let n = 0; n < 1000; n++) add(`c${n}`, AT, AT - 5 * SECOND);
  add('c0', AT - 2 * SECOND, AT - 2 * SECOND - WAKE_EARLY);
  const wakeEarly = (channel) =>
    wakeEarlyAmong(executions)(runtime, executions.nextDue(channel, AT - 5 * SECOND));

  expect(['c0', 'c1', 'c2'].map(wakeEarly)).toEqual([WAKE_EARLY, 5 * SECOND, 2 * SECOND]);
});

test('a slot that can still be on time passes a burst that is late, and answers are recorded last', async () => {
  const held = heldClock(0);
  const { clock, turns } = inTurns(held);
  const order = [];
  const send = async (name, at) => {
    await clock.sleepUntil(at);
    await turns.toSend();
    order.push(name);
    await turns.toRecord();
    order.push('record');
  };
  const sends = [...Array.from({ length: 3 * TOGETHER.sleepers }, () => send('burst', 1)), send('later', 2)];
  held.set(1);
  while (order.length < 5) await setImmediate();
  held.set(2);
  await Promise.all(sends);

  expect(inRuns(order)).toEqual(['5 burst', '1 later', '295 burst', '301 record']);
});
