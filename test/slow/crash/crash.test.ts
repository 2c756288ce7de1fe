import { fork } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { destinations } from '../../../src/destinations/index.ts';
import { MINUTE, SECOND } from '../../../src/domain/time.ts';
import { openWorkspace, WAKE_EARLY } from '../../../src/hosts/local/workspace.ts';
import { OPERATIONS as operations } from '../../../src/operations/list.ts';
import { freshBluesky } from '../../support/bluesky.ts';
import { instant, virtualClock } from '../../support/clock.ts';
import { mondayTimes } from '../../support/execution.ts';
import { monday, openPosting } from '../../support/posting.ts';
import { STORES } from '../../support/stores.ts';
import { expectWholeRecord, openWorld, post, slotAt, tempDir } from '../../support/world.ts';
import { runToDeath } from './writes.ts';

/** The writes of a clean slot's run, in order: up to its wait, and then from it. */
const WRITES = [
  ...['lease', 'commit', 'commit', 'save', 'release'],
  ...['lease', 'commit', 'send', 'commit', 'finish', 'release'],
];
const SIDES = ['before', 'after'];

/** One slot to die in for each write, and one more that shows there is no other write. */
const IDS = Array.from({ length: WRITES.length + 1 }, (_, n) => `item-${n}`);
const LEAD = 10 * SECOND;
const CHANNEL = { timezone: 'UTC', slots: mondayTimes(IDS.length, 60, '09:02'), lead: '10s', grace: '20s' };
// All within one hour, so that the keeper has no writes of its own to add.
const START = monday('09:01');
const timeOf = (n) => instant(monday('09:02')) + n * MINUTE;

/** A folder with settings and a queue, which this process has open too. */
async function openFolder(channel, ids) {
  const dir = tempDir();
  const { account, target, proxy } = await freshBluesky();
  const settings = { channels: { posts: { ...channel, destination: target } } };
  writeFileSync(join(dir, 'slotline.yaml'), JSON.stringify(settings));
  const clock = virtualClock(START);
  const observer = { transition() {}, async notify() {}, error: (message) => expect.unreachable(message) };
  const workspace = openWorkspace(dir, { clock, observer });
  const runtime = workspace.runtime();
  await operations.add(runtime, { rows: ids.map((id) => ({ data: post(id) })) });

  function spawn() {
    const child = fork(join(import.meta.dirname, 'child.ts'), [dir], {
      execArgv: [],
      env: { ...process.env, [target.passwordEnv]: account.password },
      stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
    });
    onTestFinished(() => void child.kill());
    const killed = Promise.all([text(child.stdout), once(child, 'exit')]).then(([lastWords, [, signal]]) =>
      signal === 'SIGKILL' ? JSON.parse(lastWords) : Promise.reject(new Error('The child ended by itself.')),
    );
    /** Gives the command's result, or the child's last words if it killed itself. */
    return (command, now, input) => {
      child.send({ command, now, ...input });
      return Promise.race([once(child, 'message').then(([{ result }]) => result), killed]);
    };
  }
  return { account, proxy, runtime, executions: workspace.executions, spawn };
}

/** Each life starts where the last one ended, finishes the slot that it left, and dies one write later in the next. */
async function dieAtEachWrite(side, live, restartAt = (death) => death.at) {
  const writes = [];
  let now = instant(START);
  for (const n of IDS.keys()) {
    const plan = { side, nth: n + 1, from: timeOf(n) - LEAD, until: timeOf(n) + 30 * SECOND };
    const death = await live(now, plan);
    if (!death) break;
    writes.push(death.write);
    now = restartAt(death, timeOf(n));
  }
  expect(writes).toEqual(WRITES);
}

/** The record is whole, and agrees with the PDS on every post. It gives the slots. */
async function expectRecordToMatch(runtime, account) {
  await expectWholeRecord(runtime);
  const { slots } = await operations.slots(runtime, { since: '2027-01-04' });
  const filled = slots.filter(({ state }) => state === 'published');
  expect((await account.posts()).map(({ value, uri }) => [value.text, uri])).toEqual(
    filled.map(({ uri }, n) => [`Post ${IDS[n]}`, uri]),
  );
  return slots;
}

const ALL_ON_TIME = IDS.map((itemId, n) => ({
  state: 'published',
  itemId,
  sentAt: new Date(timeOf(n)).toISOString().replace('.000', ''),
}));

describe('processes on one SQLite file', () => {
  test('an engine killed before and after each write, then restarted, posts once with a whole trail', async () => {
    const killEach = async (side) => {
      const { account, proxy, runtime, executions, spawn } = await openFolder(CHANNEL, IDS);
      await dieAtEachWrite(side, (now, plan) => spawn()('runToDeath', now, plan));

      expect(await expectRecordToMatch(runtime, account)).toMatchObject(ALL_ON_TIME);
      expect([proxy.count('putRecord'), proxy.count('createSession')]).toEqual([IDS.length, 1]);
      expect(executions.nextWake(0)).toBeUndefined();
    };
    await Promise.all(SIDES.map(killEach));
  });

  test('two engines post once, and make no request twice', async () => {
    const { account, proxy, runtime, spawn } = await openFolder(CHANNEL, IDS);
    const engines = [spawn(), spawn()];
    for (const n of IDS.keys()) {
      for (const now of [timeOf(n) - LEAD, timeOf(n) - WAKE_EARLY]) {
        await Promise.all(engines.map((ask) => ask('runDue', now)));
      }
    }

    expect(await expectRecordToMatch(runtime, account)).toMatchObject(ALL_ON_TIME);
    expect([proxy.count('putRecord'), proxy.count('createSession')]).toEqual([IDS.length, 1]);
  });

  describe('50 slots open at once, in three processes, with one item in stock', () => {
    async function openRace() {
      const folder = await openFolder({ ...CHANNEL, slots: mondayTimes(50, 1, '09:02'), lead: '1h' }, [
        'prize',
      ]);
      const slotIds = Array.from({ length: 50 }, (_, n) => slotAt(timeOf(0) + n * SECOND)).reverse();
      const children = [0, 1, 2].map(folder.spawn);
      const askAll = async (command) => {
        const share = (child) => slotIds.filter((_, n) => n % children.length === child);
        const answers = children.map((ask, child) => ask(command, START, { slotIds: share(child) }));
        return (await Promise.all(answers)).flat();
      };
      async function winners() {
        await expectWholeRecord(folder.runtime);
        const { slots } = await operations.slots(folder.runtime, { since: '2027-01-04' });
        expect(slots.filter(({ state }) => state === 'substitute_search')).toHaveLength(49);
        return slots.filter(({ itemId }) => itemId === 'prize').map(({ id }) => id);
      }
      return { askAll, winners };
    }

    test('when all have read the item before any commits, exactly one wins', async () => {
      const { askAll, winners } = await openRace();
      expect(await askAll('decide')).toEqual(Array(50).fill('prize'));
      await askAll('commit');

      expect(await winners()).toHaveLength(1);
    });

    test('when each runs the whole step, the one winner is the earliest', async () => {
      const { askAll, winners } = await openRace();
      await askAll('select');

      expect(await winners()).toEqual([slotAt(timeOf(0))]);
    });
  });
});

/** The errors of an engine that is already dead are not news. */
function stopDead({ runtime, executions }, plan) {
  let isDead = false;
  const error = (message, cause) => isDead || runtime.observer.error(message, cause);
  return runToDeath({ ...runtime, observer: { ...runtime.observer, error } }, executions, plan, () => {
    isDead = true;
    throw new Error('Dead.');
  });
}

describe.each(SIDES)('an engine that stops dead %s each write', (side) => {
  async function dieInProcess(store, restartAt) {
    const { world, account, secrets } = await openPosting(store, IDS, { ...CHANNEL, now: START });
    const live = (now, plan) => {
      world.clock.set(now);
      world.runtime.destination = destinations({ secrets, clock: world.clock, dir: world.dir });
      return stopDead(world, plan);
    };
    await dieAtEachWrite(side, live, restartAt);
    return expectRecordToMatch(world.runtime, account);
  }

  test('and is restarted at once, on dynamodb, posts once with a whole trail', async () => {
    expect(await dieInProcess('dynamodb')).toMatchObject(ALL_ON_TIME);
  });

  test.each(STORES)(
    'and is restarted after the deadline, on %s, finds what was sent and sends nothing late',
    async (store) => {
      const slots = await dieInProcess(store, (_death, slotTime) => slotTime + 25 * SECOND);
      const firstSent = WRITES.indexOf('send') + (side === 'before' ? 1 : 0);

      expect(slots.map(({ state }) => state)).toEqual(
        IDS.map((_, n) => (n < firstSent ? 'breached' : 'published')),
      );
    },
  );

  test.each(STORES)('of the keeper, on %s, still gives a new time its slot and its timer', async (store) => {
    for (const [index, write] of ['commit', 'set', 'commit'].entries()) {
      const world = await openWorld(store, { slots: [] });
      await world.import(['a']);
      world.changeSettings({ slots: ['mon 09:00'] });
      const plan = { side, nth: index + 1, from: 0, until: instant(monday('08:01')) };
      expect(await stopDead(world, plan)).toMatchObject({ write });
      await world.runUntil(monday('09:01'));

      expect(await world.slot(monday('09:00'))).toMatchObject({ itemId: 'a', sentAt: monday('09:00') });
    }
  });
});
