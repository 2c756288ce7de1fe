import { describe, expect, test } from 'vitest';
import { DAY, MINUTE } from '../../src/domain/time.ts';
import { openCli } from '../support/cli.ts';
import { STORES } from '../support/stores.ts';
import { openWorld, post } from '../support/world.ts';

const tally = (outcomes) =>
  Object.fromEntries(
    Map.groupBy(outcomes, String)
      .entries()
      .map(([key, list]) => [key, list.length]),
  );

describe('after a long time with nothing running', () => {
  test('the slots that are due go out before the gap is recorded, and each gap is one line', async () => {
    const channel = (name) =>
      `  ${name}: { timezone: UTC, slots: ["09:00", "18:00"], destination: { type: folder, path: ${name} } }\n`;
    const { slotline, json, clock } = openCli({
      'slotline.yaml': `channels:\n${channel('news')}${channel('tips')}`,
    });
    await slotline('add', 'The harbour has reopened', '--channel', 'news');
    await slotline('add', 'Oil a hinge before it squeaks', '--channel', 'tips');
    clock.set('2027-03-05T09:00:00Z');

    const { stdout, stderr } = await slotline('run', '--once');

    const gap =
      '120 slots were missed while nothing was running them, from 2027-01-04T09:00:00Z to 2027-03-04T18:00:00Z.';
    expect(stderr.split('\n').filter((line) => line.startsWith('missed:'))).toEqual([
      expect.stringContaining(gap),
      expect.stringContaining(gap),
    ]);
    expect(stdout).not.toContain('breached');
    const { slots } = await json('slots', '--since', '2027-01-01', '--until', '2027-03-05T09:00:00Z');
    expect(tally(slots.map(({ state, reason }) => reason ?? state))).toEqual({ missed: 240, published: 2 });
  });

  test.each(STORES)(
    'the due slot is sent first, and pins, pauses and the old cadence keep their meaning (%s)',
    async (store) => {
      const world = await openWorld(store, { slots: ['09:00'] });
      await world.import(['a', post('pinned', { at: '2027-01-10 09:00' })]);
      world.clock.set('2027-01-12T10:00:00Z');
      const ended = [];
      world.runtime.observer.transition = ({ at }, { to }) => {
        if (['published', 'breached', 'skipped'].includes(to))
          ended.push(new Date(at).toISOString().slice(5, 10));
      };
      await world.pause();
      world.clock.set('2027-01-14T10:00:00Z');
      await world.resume();
      world.changeSettings({ slots: ['12:00'] });

      await world.wakeAt('2027-01-20T12:00:00Z');

      expect(ended.indexOf('01-20')).toBeLessThan(ended.indexOf('01-07'));
      expect(tally(await world.outcomes())).toEqual({
        'breached,missed': 15,
        'skipped,paused': 2,
        'published,a': 1,
      });
      expect(await world.slot('2027-01-10T09:00:00Z')).toMatchObject({ oneOff: false, reason: 'missed' });
      expect(await world.item('pinned')).toMatchObject({ state: 'held' });
      expect(world.notices.filter(({ kind }) => ['missed', 'breach'].includes(kind))).toMatchObject([
        { message: expect.stringMatching(/^15 slots .* from 2027-01-04T09:00:00Z to 2027-01-20T09:00:00Z/) },
      ]);
    },
  );

  test('a gap that a clock set ahead made up is dropped when the clock is put right', async () => {
    const world = await openWorld('sqlite', { slots: ['09:00'] });
    await world.import(['a']);
    const now = world.clock.now();
    world.clock.set(now + 30 * DAY);
    await world.import(['b']);
    world.clock.set(now);

    await world.runUntil('2027-01-05T10:00:00Z');

    expect(await world.outcomes()).toEqual([
      ['published', 'a'],
      ['published', 'b'],
    ]);
    expect((await world.slots({ state: ['breached'], until: '2028-01-01' })).slots).toEqual([]);
  });
});

describe('a process that is suspended past the grace misses its slot, and blames no destination', () => {
  const NINE = Date.parse('2027-01-04T09:00:00Z');
  const timedOut = { kind: 'unavailable', cause: 'destination_down', reason: 'No answer in 20 seconds.' };

  /** Each makes the process stand still at one point of a slot's run. */
  const suspensions = {
    'in the last moment before its time'({ clock }, suspend) {
      const { sleepUntil } = clock;
      clock.sleepUntil = async (at) => (at === NINE ? suspend() : sleepUntil(at));
    },
    'between recording the attempt and making it'({ runtime }, suspend) {
      runtime.observer.transition = (_, { code }) => code === 'sending' && suspend();
    },
    'while a request is under way'({ runtime }, suspend) {
      const open = runtime.destination;
      runtime.destination = (target) => ({ ...open(target), lookUp: async () => suspend() ?? timedOut });
    },
  };

  test.each(Object.keys(suspensions))('%s', async (when) => {
    const world = await openWorld('sqlite');
    await world.import(['a']);
    suspensions[when](world, () => void world.clock.set(NINE + 20 * MINUTE));

    await world.runUntil('2027-01-04T09:30:00Z');

    expect(await world.outcomes()).toEqual([['breached', 'missed']]);
    expect(await world.item('a')).toMatchObject({ state: 'queued' });
    expect(world.files()).toEqual([]);
  });
});
