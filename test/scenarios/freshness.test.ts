import { describe, expect, test } from 'vitest';
import { monday } from '../support/posting.ts';
import { STORES } from '../support/stores.ts';
import { article, openWeb, redirectTo } from '../support/web.ts';
import { news, openWorld, post, problemsOf } from '../support/world.ts';

const TIMES = ['07:30', '12:00', '15:00', '18:00', '21:30'];
const TOKYO = { timezone: 'Asia/Tokyo', slots: TIMES, now: '2026-09-05T06:00:00+09:00' };

const labelled = (days) =>
  days.flatMap((day) =>
    TIMES.map((time, n) => post(`sep${day}-${n}`, { plannedFor: `2026-09-0${day} ${time}` })),
  );

const replacements = [
  news('n1', '2026-09-04T03:00:00Z', { plannedFor: '2026-09-05 12:00' }),
  news('n2', '2026-09-04T02:00:00Z', { plannedFor: '2026-09-05 18:00' }),
  news('n3', '2026-09-03T21:00:00Z', { plannedFor: '2026-09-06 07:30' }),
];

const asRows = (rows) => rows.map((data, index) => ({ row: index + 1, data }));

describe.each(STORES)('freshness and swaps on %s', (store) => {
  async function tokyo(days, settings) {
    const world = await openWorld(store, { ...TOKYO, ...settings });
    await world.import(labelled(days));
    return world;
  }

  test('in a queue that runs behind, age counts to the predicted time and not the label', async () => {
    const world = await tokyo([1, 2, 3, 4, 5, 6], { plannedFor: 'label' });
    const before = await world.queue();
    const problems = await problemsOf(world.swap({ rows: asRows(replacements) }));

    expect(problems).toMatchObject([
      {
        row: 1,
        check: 'freshness',
        predictedAt: '2026-09-09T03:00:00Z',
        message: expect.stringContaining('120 h old'),
      },
      {
        row: 2,
        check: 'freshness',
        predictedAt: '2026-09-09T09:00:00Z',
        message: expect.stringContaining('127 h old'),
      },
      {
        row: 3,
        check: 'freshness',
        predictedAt: '2026-09-09T22:30:00Z',
        message: expect.stringContaining('146 h old'),
      },
    ]);
    expect(problems[0].message).toContain('Places 1 to 12 in the queue would pass');
    expect(await world.queue()).toEqual(before);
    expect((await world.forecast()).channels).toMatchObject([{ hoursBehind: 96, daysOfStock: 6.1 }]);
  });

  test('where labels keep their slots: news passes in a slot that is kept, and not in one that was missed', async () => {
    const world = await tokyo([1, 2, 3, 4, 5, 6]);
    const late = news('late', '2026-09-04T03:00:00Z', { plannedFor: '2026-09-04 12:00' });
    expect(await problemsOf(world.swap({ rows: asRows([late]) }))).toMatchObject([
      { check: 'freshness', predictedAt: '2026-09-10T03:00:00Z' },
    ]);

    await world.swap({ rows: asRows(replacements) });
    await world.runUntil('2026-09-06T08:00:00+09:00');
    for (const { id } of replacements) {
      const { publishedAt, plannedFor } = await world.item(id);
      expect(publishedAt).toBe(plannedFor);
    }
  });

  test('with no backlog all three are swapped, and go out when predicted', async () => {
    const world = await tokyo([5, 6]);
    const { items } = await world.swap({ rows: asRows(replacements) });
    expect(await world.swap({ rows: asRows(replacements) })).toMatchObject({ skipped: 3 });
    await world.runUntil('2026-09-06T12:00:00+09:00');

    expect(items.map(({ predictedAt }) => predictedAt)).toEqual(items.map(({ plannedFor }) => plannedFor));
    for (const { id, predictedAt } of items)
      expect(await world.item(id)).toMatchObject({ publishedAt: predictedAt });
    expect((await world.queue({ state: ['held'] })).items.map(({ id }) => id)).toEqual([
      'sep5-1',
      'sep5-3',
      'sep6-0',
    ]);
  });

  test('one URL without its scheme refuses the whole swap', async () => {
    const world = await tokyo([5, 6]);
    const before = await world.queue();
    const rows = replacements.with(1, { ...replacements[1], text: 'See example.com/n2' });

    expect(await problemsOf(world.swap({ rows: asRows(rows) }))).toMatchObject([
      { row: 2, itemId: 'n2', check: 'source-url' },
    ]);
    expect(await world.queue()).toEqual(before);
  });

  test('a swap reports each of its seven checks at once', async () => {
    const destination = { type: 'bluesky', handle: 'me.test', service: 'http://127.0.0.1:1' };
    const world = await openWorld(store, { destination });
    await world.import([...'abcdefgh', post('old', { publishedAt: '2027-01-01', topic: 'ferries' })]);
    await world.cancel({ id: 'a' });
    const fresh = '2027-01-04T07:00:00Z';
    const rows = [
      news('n1', fresh, { replaces: 'a' }),
      news('n2', '2026-12-01', { replaces: 'b' }),
      news('n3', fresh, { replaces: 'c', text: 'No link' }),
      post('n4', { replaces: 'd', text: 'x'.repeat(301) }),
      news('n5', '2027-01-06', { replaces: 'e' }),
      post('n6', { replaces: 'f', text: 'Post old' }),
      post('n7', { replaces: 'g', topic: 'ferries' }),
      news('n8', fresh, { replaces: 'g' }),
      { ...news('n8', fresh, { replaces: 'h' }), id: 'n9', text: 'Also https://example.com/n8' },
    ];
    const problems = await problemsOf(world.swap({ rows: asRows(rows) }));

    expect(problems.map(({ row, check }) => `${row} ${check}`)).toEqual([
      '1 target',
      '2 freshness',
      '3 source-url',
      '4 length',
      '5 evidence',
      '6 duplicate',
      '7 citation',
      '8 target',
      '9 citation',
    ]);
  });

  test('the largest swap is one commit, and can send the displaced to the reserve', async () => {
    const world = await openWorld(store, { freshness: '30d' });
    const ids = Array.from({ length: 17 }, (_, n) => `p${n}`);
    await world.import(ids);
    const rows = asRows(ids.map((id) => news(`for-${id}`, '2027-01-04', { replaces: id, topic: id })));
    expect(await problemsOf(world.swap({ rows }))).toMatchObject([
      { message: expect.stringContaining('up to 16') },
    ]);

    const { store: real } = world.runtime;
    const itemsPerCommit = [];
    const commit = (id, writes) => {
      itemsPerCommit.push(writes.filter(({ key }) => key.sk === 'item').length);
      return real.commit(id, writes);
    };
    world.runtime.store = { ...real, commit };
    await world.swap({ rows: rows.slice(1), displaced: 'reserve' });

    expect(itemsPerCommit.filter(Boolean)).toEqual([32]);
    expect((await world.queue()).items.map(({ id, lane }) => (lane === 'reserve' ? 'reserve' : id))).toEqual([
      'p0',
      ...ids.slice(1).map((id) => `for-${id}`),
      ...ids.slice(1).map(() => 'reserve'),
    ]);
  });

  test('a slot that claims a target in the meantime makes the swap validate again', async () => {
    const world = await openWorld(store);
    await world.import(['a', 'b']);
    const { store: real } = world.runtime;
    const commit = async (id, writes) => {
      if (writes.some(({ key }) => key.pk === 'item#x')) await world.runUntil(monday('08:59'));
      return real.commit(id, writes);
    };
    world.runtime.store = { ...real, commit };
    const rows = asRows([post('x', { replaces: 'a' }), post('y', { replaces: 'b' })]);

    expect(await problemsOf(world.swap({ rows }))).toMatchObject([{ row: 1, check: 'target' }]);
    expect((await world.queue()).items.map(({ id, state }) => `${id} ${state}`)).toEqual([
      'a claimed',
      'b queued',
    ]);
  });

  test('a story submitted today whose page is from 2019 is stale', async () => {
    const { site, algolia, settings } = await openWeb();
    const world = await openWorld(store, { settings });
    const story = (path, dated) => {
      const url = site.page(path, article(dated));
      algolia.submit({ url, at: monday('07:00') });
      return { text: `Read ${url}`, source: { url, evidence: 'hn-algolia', publishedAt: monday('07:00') } };
    };
    const rows = [story('/old', '2019-05-01T10:00:00Z'), story('/undated'), story('/new', monday('06:00'))];

    expect(await problemsOf(world.import(rows))).toMatchObject([
      { row: 1, check: 'freshness' },
      { row: 2, check: 'evidence', message: expect.stringContaining('manual') },
    ]);
    expect((await world.import(rows.slice(2))).items).toMatchObject([
      { sourceDate: { at: monday('06:00') } },
    ]);
  });

  test('neither a front page nor a bare submission time can vouch for a source', async () => {
    const { site, algolia, settings } = await openWeb();
    const world = await openWorld(store, { settings });
    const gone = site.page('/gone', redirectTo(site.page('/', article(monday('07:00')))));
    const row = { text: gone, source: { url: gone, evidence: 'page-meta' } };
    expect(await problemsOf(world.import([row]))).toMatchObject([{ check: 'evidence' }]);

    const url = site.page('/undated', article());
    algolia.submit({ url, at: '2026-12-30T00:00:00Z' });
    const markdown = `---\ndraft: true\nsource: { url: "${url}", evidence: hn-algolia }\n---\nBody`;
    await world.add({ rows: [{ file: 'draft.md', markdown }] });
    world.changeSettings({ freshness: '14d' });
    expect(await problemsOf(world.release({ id: 'draft' }))).toMatchObject([{ check: 'evidence' }]);
  });

  test('a timely post expires during a pause, and a substitute goes', async () => {
    const world = await openWorld(store);
    await world.import([news('timely', monday('06:00')), 'evergreen']);
    expect((await world.pause()).warnings).toMatchObject([{ itemId: 'timely', check: 'freshness' }]);
    await world.runUntil('2027-01-08T08:00:00Z');
    expect((await world.resume()).warnings).toMatchObject([{ itemId: 'timely', check: 'freshness' }]);
    expect((await world.forecast()).refusals).toMatchObject([{ itemId: 'timely', state: 'expired' }]);
    await world.runUntil('2027-01-08T09:00:00Z');

    expect(await world.item('timely')).toMatchObject({ state: 'expired', check: 'freshness' });
    expect((await world.outcomes()).at(-1)).toEqual(['substituted', 'evergreen']);
  });

  test('an addition or a move that would make another item stale needs --force', async () => {
    const world = await openWorld(store, { freshness: '4h' });
    await world.import([news('timely', monday('07:00')), 'a']);
    const pushed = [{ itemId: 'timely', check: 'freshness', predictedAt: monday('12:00') }];

    expect(await problemsOf(world.import(['b'], { next: true }))).toMatchObject(pushed);
    expect(await problemsOf(world.move({ id: 'a', top: true }))).toMatchObject(pushed);
    expect(await problemsOf(world.move({ id: 'timely', bottom: true }))).toMatchObject(pushed);
    expect((await world.move({ id: 'a', top: true, force: true })).warnings).toMatchObject(pushed);
  });

  test('the margin counts at intake only, and a bare day ages from its start in UTC', async () => {
    const world = await openWorld(store, { freshness: '34h', freshnessMargin: '2h' });
    expect(await problemsOf(world.import([news('a', '2027-01-03')]))).toMatchObject([
      { message: expect.stringContaining('33 h old') },
    ]);
    world.changeSettings({ freshnessMargin: '1h' });
    await world.import([news('a', '2027-01-03')]);
    world.changeSettings({ freshnessMargin: '10h' });
    await world.runUntil(monday('09:00'));
    expect(world.files()).toEqual(['a.md']);

    expect(await problemsOf(world.import([news('b', '2027-01-05')]))).toMatchObject([{ check: 'evidence' }]);
    world.clock.set(monday('10:00'));
    expect(await world.import([news('b', '2027-01-05')])).toMatchObject({ added: 1 });
  });
});
