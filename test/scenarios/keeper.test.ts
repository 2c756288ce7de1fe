import { describe, expect, test } from 'vitest';
import { Engine } from '../../src/hosts/local/engine.ts';
import { keep } from '../../src/keeper/round.ts';
import { instant } from '../support/clock.ts';
import { alterStore, execute } from '../support/execution.ts';
import { failWrites, monday, noticeKinds, openPosting } from '../support/posting.ts';
import { STORES } from '../support/stores.ts';
import { openWorld, post, slotAt } from '../support/world.ts';

const NINE = monday('09:00');
const NOON = monday('12:00');
const SATURDAY = '2027-01-09T12:05:00Z';
const MISSED = ['breached', 'missed'];

const NOTES = { timezone: 'UTC', slots: ['09:00'], destination: { type: 'folder', path: 'notes' } };
const WITH_NOTES = { settings: { channels: { notes: NOTES } } };
const inTwoChannels = [post('a', { channel: 'posts' }), post('note', { channel: 'notes' })];

const takeErrors = (world) => world.errors.splice(0).map(({ message }) => message);

/** Resolves when the slot reaches the state, whatever else is still under way. */
const reaching = (world, id, state) =>
  new Promise((resolve) => {
    world.runtime.observer.transition = (slot) => slot.id === id && slot.state === state && resolve(slot);
  });

describe.each(STORES)('the keeper on %s', (store) => {
  describe('after days in which nothing ran', () => {
    async function stoppedOnMonday() {
      const world = await openWorld(store);
      await world.import(['a', 'b', post('pinned', { at: '2027-01-07 15:00' })]);
      await world.runUntil(monday('08:59'));
      world.clock.set(SATURDAY);
      return world;
    }
    const ONE_NOTICE = [{ kind: 'missed', message: expect.stringMatching(/^17 slots were missed/) }];

    test('every slot is recorded, with one notice, and only the slot still in its grace is sent', async () => {
      const world = await stoppedOnMonday();
      await world.runUntil(SATURDAY);

      expect(await world.outcomes()).toEqual([...Array(17).fill(MISSED), ['published', 'a']]);
      expect(world.notices).toMatchObject(ONE_NOTICE);
      expect(world.files()).toEqual(['a.md']);
      expect(await world.item('pinned')).toMatchObject({ state: 'held' });
    });

    test('there is one notice though the keeper fails partway through recording them', async () => {
      const world = await stoppedOnMonday();
      let breaches = 0;
      alterStore(world, ({ commit }) => ({
        async commit(id, writes) {
          const breaching = writes.some(({ data }) => data?.state === 'breached');
          if (breaching && [2, 3].includes(++breaches)) throw new Error('The store is down.');
          return commit(id, writes);
        },
      }));
      for (const failed of [['posts'], []]) expect(await keep(world.runtime)).toEqual({ failed });

      expect(takeErrors(world)).toHaveLength(2);
      expect((await world.slots({ state: ['breached'] })).slots).toHaveLength(17);
      expect(world.notices).toMatchObject(ONE_NOTICE);
    });

    test('a later gap gets a notice of its own', async () => {
      const world = await stoppedOnMonday();
      await world.runUntil(SATURDAY);
      await world.wakeAt('2027-01-10T10:00:00Z');

      expect(world.notices.slice(1)).toMatchObject([{ message: expect.stringMatching(/^2 slots/) }]);
    });
  });

  describe('when the settings change', () => {
    test('a new time makes no breach in the past, even one minute back', async () => {
      const world = await openWorld(store, { slots: ['09:00'] });
      await world.import(['a', 'b']);
      await world.runUntil(monday('10:00'));
      world.changeSettings({ slots: ['07:00', '09:00', '09:59', '11:00'] });
      await world.runUntil(monday('11:01'));

      expect(await world.outcomes()).toEqual([
        ['published', 'a'],
        ['published', 'b'],
      ]);
      expect(world.notices).toEqual([]);
    });

    test('a gap is counted by the cadence that was known, not by one first seen after it', async () => {
      const world = await openWorld(store, { slots: ['09:00'] });
      await world.wakeAt(monday('08:00'));
      world.changeSettings({ slots: ['09:00', '10:00'] });
      await world.wakeAt(SATURDAY);

      expect(await world.outcomes()).toEqual(Array(6).fill(MISSED));
    });

    test('a slot that leaves the cadence is removed with its timer, or becomes a one-off for its pin', async () => {
      const world = await openWorld(store);
      await world.import(['a', post('pinned', { at: '2027-01-04 12:00' })]);
      world.changeSettings({ slots: ['18:00'] });
      await world.wakeAt(monday('08:30'));

      await expect(world.slot(NINE)).rejects.toThrow(/No slot or item/);
      expect(await world.slot(NOON)).toMatchObject({ state: 'scheduled', oneOff: true });
      expect(world.executions.nextWake(world.clock.now())).toBe(instant(monday('11:58')));
      await world.runUntil(monday('18:01'));
      expect(await world.outcomes()).toEqual([
        ['published', 'pinned'],
        ['published', 'a'],
      ]);
    });

    test('a slot that has opened goes out, though its time leaves the cadence', async () => {
      const world = await openWorld(store);
      await world.import(['a']);
      await world.runUntil(monday('08:59'));
      world.changeSettings({ slots: ['18:00'] });
      await world.runUntil(monday('09:01'));

      expect(await world.outcomes()).toEqual([['published', 'a']]);
    });

    test.each([
      ['30m', '08:30'],
      ['10s', '08:59:50'],
      ['2h', '08:00'],
    ])('with a new lead of %s the slot opens at %s, and is sent on time', async (lead, opens) => {
      const world = await openWorld(store);
      await world.import(['a']);
      world.changeSettings({ lead });
      await world.runUntil(monday('09:01'));

      expect((await world.events(NINE))[1]).toMatchObject({ to: 'in_flight', at: monday(opens) });
      expect(await world.slot(NINE)).toMatchObject({ state: 'published', sentAt: NINE });
    });

    test('a channel that is removed sends nothing more, and keeps its items', async () => {
      const world = await openWorld(store, WITH_NOTES);
      await world.import([...inTwoChannels, post('pinned', { channel: 'notes', at: '2027-01-05 09:00' })]);
      await world.runUntil(monday('08:59'));
      const channels = new Map([...world.runtime.settings.channels].filter(([name]) => name !== 'notes'));
      world.runtime = { ...world.runtime, settings: { ...world.runtime.settings, channels } };
      await world.runUntil('2027-01-05T09:01:00Z');

      const skipped = { state: 'skipped', reason: 'channel_removed' };
      expect((await world.slots({ channel: 'notes' })).slots).toMatchObject([skipped, skipped]);
      expect([world.files(), world.files('notes')]).toEqual([['a.md'], []]);
      expect(await world.item('note')).toMatchObject({ state: 'queued' });
      expect(await world.item('pinned')).toMatchObject({ state: 'held' });
    });
  });

  describe('when something else fails', () => {
    test('a notice outlasts a failing notifier, and is then delivered once', async () => {
      const world = await openWorld(store);
      const { observer } = world.runtime;
      const { notify } = observer;
      observer.notify = () => Promise.reject(new Error('The pager is down.'));
      await world.runUntil(monday('09:05'));
      expect(await world.outcomes()).toEqual([['breached', 'no_candidate']]);
      expect(takeErrors(world)).toContain(`The notice about ${slotAt(NINE)} stays in the outbox.`);

      observer.notify = notify;
      await world.wakeAt(monday('09:10'));
      await world.wakeAt(monday('09:15'));
      expect(noticeKinds(world)).toEqual(['no_stock', 'breach']);
    });

    test('a timer that cannot be set stops it neither recording a miss nor restarting a slot', async () => {
      const world = await openWorld(store);
      await world.import(['a']);
      await world.executions.clear(slotAt(NOON));
      const started = [];
      const set = async ({ name, at }) => {
        if (at > world.clock.now()) throw new Error('The scheduler is down.');
        started.push(name);
      };
      world.clock.set(monday('11:59'));

      expect(await keep({ ...world.runtime, timers: { set } })).toEqual({ failed: ['posts'] });
      expect(takeErrors(world)).toHaveLength(1);
      expect(await world.outcomes()).toEqual([MISSED]);
      expect(started).toEqual([`${slotAt(NOON)}-r1`]);
    });

    test("one channel's unreadable rows do not stop another, and it catches up once they can be read", async () => {
      const world = await openWorld(store, WITH_NOTES);
      await world.import(inTwoChannels);
      let broken = true;
      alterStore(world, ({ query }) => ({
        query: (range) =>
          broken && range.pk.endsWith('#posts') ? Promise.reject(new Error('Unreadable.')) : query(range),
      }));
      expect(await keep(world.runtime)).toEqual({ failed: ['posts'] });
      await world.runUntil(NINE);
      expect([world.files(), world.files('notes')]).toEqual([[], ['note.md']]);
      expect(takeErrors(world)).toContain(`Execution ${slotAt(NINE)} failed.`);

      broken = false;
      await world.wakeAt(monday('09:00:05'));
      await world.runUntil(monday('09:00:05'));
      expect(world.files()).toEqual(['a.md']);
    });

    test("one channel's hanging destination does not delay another's slot", async () => {
      const { world, proxy, texts } = await openPosting(store, inTwoChannels, {
        settings: { channels: { notes: { ...NOTES, lead: '0s' } } },
      });
      const engine = new Engine(() => world.runtime, world.executions);
      const login = proxy.stall('createSession', { client: 'waiting' });
      const sent = reaching(world, slotAt(NINE, 'notes'), 'published');
      // With no lead, all of the other slot's run comes after the hang has begun.
      world.clock.set(monday('08:58'));
      const rounds = [engine.runDue()];
      await login.arrived;
      world.clock.set(NINE);
      rounds.push(engine.runDue());

      expect(await sent).toMatchObject({ sentAt: instant(NINE) });
      expect(proxy.count('*')).toBe(1);
      await login.release();
      await Promise.all(rounds);
      expect(await texts()).toEqual(['Post a']);
    });

    test("a settlement that hangs does not keep the keeper from another channel's slots", async () => {
      const { world, proxy } = await openPosting(store, inTwoChannels, WITH_NOTES);
      failWrites(proxy);
      await world.runUntil(monday('09:01'));
      proxy.clear();
      const settling = proxy.stall('getLatestCommit', { client: 'waiting' });
      const recorded = reaching(world, slotAt('2027-01-05T09:00:00Z', 'notes'), 'breached');
      world.clock.set('2027-01-05T10:00:00Z');
      const round = keep(world.runtime);

      await Promise.all([recorded, settling.arrived]);
      expect(await world.slot(NINE)).toMatchObject({ state: 'unconfirmed' });
      await settling.release();
      expect(await round).toEqual({ failed: [] });
      expect(await world.slot(NINE)).toMatchObject({ state: 'breached' });
    });
  });

  describe('a clean slot', () => {
    async function runCleanSlot(queued) {
      const world = await openWorld(store);
      await world.import(Array.from({ length: queued }, (_, n) => `item-${n}`));
      const cost = { requests: 0, rows: 0 };
      const counted =
        (request, rowsOf) =>
        async (...args) => {
          const result = await request(...args);
          cost.requests++;
          cost.rows += rowsOf(result, ...args);
          return result;
        };
      alterStore(world, ({ get, query, commit }) => ({
        get: counted(get, () => 1),
        query: counted(query, (rows) => rows.length),
        commit: counted(commit, (_result, _id, writes) => writes.length),
      }));
      world.clock.set(monday('08:58'));
      const states = await execute(world.runtime, slotAt(NINE));
      expect(states.at(-1)).toBe('published');
      return { states, cost: { ...cost } };
    }

    test('takes at most 10 state transitions, its start and end among them', async () => {
      const { states } = await runCleanSlot(1);
      expect(['start', ...states, 'end'].length).toBeLessThanOrEqual(10);
    });

    test('makes the same requests, of as many rows, with 3 items queued as with 120', async () => {
      expect((await runCleanSlot(120)).cost).toEqual((await runCleanSlot(3)).cost);
    });
  });
});
