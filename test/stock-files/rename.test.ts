import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { examine } from '../../src/operations/doctor/doctor.ts';
import { followRenames } from '../../src/runtime/rename/follow.ts';
import { failWrites, monday, openPosting } from '../support/posting.ts';
import { STORES } from '../support/stores.ts';
import { expectWholeRecord, problemsOf, slotAt } from '../support/world.ts';
import { openDesk } from './desk.ts';

const [POOL, MARKET, CHOIR, BRIDGE] = [
  'The pool reopens after its refit',
  'Fresh quinces at the market this week',
  'Our choir is looking for tenors',
  'Roadworks close Mill Bridge overnight',
];
const ROWS = [POOL, MARKET, CHOIR, { text: BRIDGE, at: '2027-01-04 15:30' }];
const RENAMED = { news: { formerly: 'posts' } };

/** The first post has gone out, and the noon slot has claimed the second. */
async function beforeNoon(store = 'sqlite') {
  const desk = await openDesk(store);
  await desk.save(ROWS);
  await desk.runUntil(monday('11:59'));
  return desk;
}

async function expectEachSentOnce(desk) {
  await desk.runUntil(monday('19:00'));
  expect(await desk.sent()).toEqual([POOL, MARKET, BRIDGE, CHOIR]);
  expect(desk.files()).toHaveLength(4);
}

/** Keeps the channel's destination, and has the rows carried over at once. */
function rename(world) {
  const { settings } = world.runtime;
  const news = { ...settings.channels.get('posts'), name: 'news', formerly: ['posts'] };
  world.runtime = { ...world.runtime, settings: { ...settings, channels: new Map([['news', news]]) } };
  return followRenames(world.runtime);
}

const slotIds = async (desk) => (await desk.slots({ until: monday('19:00') })).slots.map(({ id }) => id);

describe('a channel that gives its former name', () => {
  test.each(STORES)(
    '%s: takes its stock, slots, trails and history along, while a slot is under way',
    async (store) => {
      const desk = await beforeNoon(store);
      const morning = await desk.events(monday('09:00'));
      desk.setChannels(RENAMED);
      await expectEachSentOnce(desk);

      expect(await desk.save(ROWS)).toMatchObject({ skipped: 4, warnings: [] });
      expect(await slotIds(desk)).toEqual(
        ['09:00', '12:00', '15:30', '18:00'].map((time) => slotAt(monday(time), 'news')),
      );
      const slotId = slotAt(monday('09:00'), 'news');
      expect(await desk.events(monday('09:00'))).toEqual(morning.map((event) => ({ ...event, slotId })));
      expect(await problemsOf(desk.import([{ text: POOL }]))).toContainEqual(
        expect.objectContaining({ check: 'duplicate' }),
      );
      await expect(desk.queue({ channel: 'posts' })).rejects.toThrow('no channel called "posts"');
    },
  );

  test('is seen under its new name by a read or a dry run, which move nothing', async () => {
    const desk = await beforeNoon();
    const look = async () => [
      await desk.queue(),
      await desk.slots(),
      await desk.forecast(),
      await desk.save([...ROWS, 'Bin day moves to Friday'], { dryRun: true }),
    ];
    const before = await desk.queue();
    desk.setChannels(RENAMED);
    const foreseen = await look();
    desk.setChannels({ posts: {} });
    expect(await desk.queue()).toEqual(before);

    desk.setChannels(RENAMED);
    await followRenames(desk.runtime);
    expect(await look()).toEqual(foreseen);
  });

  test('stays paused, and can take the rename back', async () => {
    const desk = await beforeNoon();
    await desk.pause();
    desk.setChannels(RENAMED);
    expect((await desk.forecast()).channels).toMatchObject([{ name: 'news', paused: true }]);
    await followRenames(desk.runtime);
    desk.setChannels({ posts: { formerly: 'news' } });
    await desk.resume();
    await expectEachSentOnce(desk);
  });

  test('loses and doubles nothing, whichever write it is killed at', async () => {
    for (let writes = 0, killed = true; killed; writes++) {
      const desk = await beforeNoon();
      desk.setChannels(RENAMED);
      const { runtime } = desk;
      let left = writes;
      const commit = (...args) =>
        left-- > 0 ? runtime.store.commit(...args) : Promise.reject(new Error('Killed'));
      desk.runtime = { ...runtime, store: { ...runtime.store, commit } };
      killed = await followRenames(desk.runtime).then(
        () => false,
        () => true,
      );
      desk.runtime = runtime;
      await expectEachSentOnce(desk);
      await expectWholeRecord(runtime);
    }
  });

  test('counts a post whose request was on its way', async () => {
    const { world, proxy, texts } = await openPosting('sqlite', ['one', 'two']);
    proxy.before('putRecord', () => rename(world), { times: 1 });
    await world.runUntil(monday('09:05'));
    expect(await world.slot(monday('09:00'))).toMatchObject({
      channel: 'news',
      state: 'published',
      itemId: 'one',
    });
    expect(await texts()).toEqual(['Post one']);
  });

  test('settles a send that was in doubt', async () => {
    const { world, proxy, texts } = await openPosting('sqlite', ['one', 'two']);
    failWrites(proxy);
    await world.runUntil(monday('09:05'));
    await rename(world);
    expect(await world.outcomes()).toEqual([['unconfirmed', 'one']]);
    proxy.clear();
    await world.runUntil(monday('12:05'));
    expect(await world.outcomes()).toEqual([
      ['breached', 'destination_down'],
      ['published', 'one'],
    ]);
    expect(await texts()).toEqual(['Post one']);
  });

  test('stops a process that still has the old settings', async () => {
    const desk = await beforeNoon();
    const before = desk.runtime;
    desk.setChannels(RENAMED);
    await followRenames(desk.runtime);
    const after = desk.runtime;
    desk.runtime = before;
    for (const request of [() => desk.import([{ text: POOL }]), () => desk.pause({ channel: 'posts' })])
      expect(await problemsOf(request())).toMatchObject([{ code: 'channel_renamed' }]);
    desk.runtime = after;
  });

  test('restores an export that was made under the old name', async () => {
    const old = await beforeNoon();
    const file = join(old.dir, 'export.jsonl');
    await old.exportTo({ file });
    const desk = await openDesk('sqlite', { now: monday('11:59') });
    desk.setChannels(RENAMED);
    expect(await desk.restore({ file })).toMatchObject({
      items: 4,
      channels: [{ name: 'news' }],
      warnings: [],
    });
    expect(await desk.restore({ file })).toMatchObject({ items: 0, clashes: 0 });
    await desk.resume();
    await desk.runUntil(monday('19:00'));
    expect(await desk.sent()).toEqual([POOL, MARKET, BRIDGE, CHOIR]);
  });

  test('leaves the old name free for a new channel', async () => {
    const desk = await beforeNoon();
    desk.setChannels(RENAMED);
    await followRenames(desk.runtime);
    desk.setChannels({ news: {}, posts: {} });
    expect(await desk.save([CHOIR], { channel: 'posts' })).toMatchObject({ added: 1, warnings: [] });
  });

  test('may not give a name that a channel has, or that another gives', async () => {
    const desk = await openDesk();
    expect(() => desk.setChannels({ posts: {}, ...RENAMED })).toThrow('is still a channel');
    expect(() => desk.setChannels({ ...RENAMED, blog: { formerly: ['posts'] } })).toThrow(
      'former name of news',
    );
  });
});

describe('a channel that is renamed without `formerly`', () => {
  test('doubles nothing, is told of its stranded stock, and gets it once it gives the name', async () => {
    const desk = await beforeNoon();
    desk.setChannels({ news: {} });
    await desk.runUntil(monday('12:30'));
    const advice = expect.stringContaining('"formerly: posts"');
    const postNow = () => desk.postNow({ row: { text: POOL }, session: 'desk' });
    for (const request of [() => desk.save(ROWS), () => desk.import([{ text: POOL }]), postNow])
      expect(await problemsOf(request())).toMatchObject([{ code: 'in_removed_channel', message: advice }]);
    expect((await desk.forecast()).warnings).toMatchObject([{ code: 'stranded_stock', message: advice }]);
    const probes = { isSet: async () => true, keeper: { silence: Number.POSITIVE_INFINITY }, flag: '' };
    expect(await examine(desk.runtime, probes, {})).toContainEqual(
      expect.objectContaining({
        status: 'warn',
        message: expect.stringContaining('3 queued items'),
        fix: advice,
      }),
    );

    await desk.import([{ id: 'rival', text: 'Bin day moves to Friday', at: '2027-01-04 15:30' }]);
    desk.setChannels(RENAMED);
    await desk.runUntil(monday('19:00'));
    expect(await desk.outcomes()).toMatchObject([
      ['published', expect.any(String)],
      ['skipped', 'channel_removed'],
      ['breached', 'no_candidate'],
      ['published', 'rival'],
      ['published', expect.any(String)],
    ]);
    expect((await desk.queue({ state: ['held'] })).items).toMatchObject([
      { text: BRIDGE, code: 'pin_taken' },
    ]);
    expect((await desk.forecast()).warnings).toEqual([]);
  });
});
