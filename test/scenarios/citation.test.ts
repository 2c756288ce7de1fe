import { describe, expect, test } from 'vitest';
import { failWrites, monday, openPosting } from '../support/posting.ts';
import { STORES } from '../support/stores.ts';
import { news, openWorld, post, problemsOf } from '../support/world.ts';

const settings = {
  topics: {
    subjects: { scheduler: ['scheduling', 'cron'], search: [], billing: ['請求'] },
    platforms: { telegram: ['tg'], bluesky: ['bsky'], slack: [] },
  },
};

const article = (id, tags, fields) => ({ id, title: `On ${id}`, text: `The body of ${id}`, tags, ...fields });
const old = (row) => ({ ...row, publishedAt: '2026-12-20T09:00:00Z' });

describe.each(STORES)('the citation policy on %s', (store) => {
  test('the filter runs the gates that the drafting checks do, so recovery recovers', async () => {
    const world = await openWorld(store, { settings });
    const doomed = [1, 2, 3, 4, 5, 6].map((n) => article(`a${n}`, ['Cron']));
    await world.import([...doomed, article('a7', ['search'])]);
    const { warnings } = await world.import([old(article('first', ['scheduling']))]);
    expect(warnings).toMatchObject([{ itemId: 'a1', check: 'citation' }]);
    await world.runUntil(monday('09:00'));

    expect(await world.slot(monday('09:00'))).toMatchObject({
      state: 'substituted',
      itemId: 'a7',
      substituteCycles: 1,
      sentAt: monday('09:00'),
    });
    const refusals = (await world.events(monday('09:00'))).filter(({ check }) => check);
    expect(refusals.map(({ itemId, from, check }) => [itemId, from, check])).toEqual(
      doomed.map(({ id }) => [id, id === 'a1' ? 'in_flight' : 'substitute_search', 'citation']),
    );
    for (const { reason } of refusals) expect(reason).toContain('first ("On first")');
  });

  test('a sibling passes only as a declared sequel to a published sibling', async () => {
    const world = await openWorld(store, { settings });
    await world.import([old(article('first', ['cron'])), old(article('unrelated', ['search']))]);
    const attempt = (fields) => world.import([article('next', ['cron'], fields)], { dryRun: true });

    for (const relation of ['improvement', 'divergence', 'regression']) {
      expect(await attempt({ sequel_to: 'first', relation })).toMatchObject({ added: 1 });
    }
    const refused = [
      {},
      { sequel_to: 'first' },
      { sequel_to: 'first', relation: 'recap' },
      { sequel_to: 'unrelated', relation: 'improvement' },
      { sequel_to: 'unknown', relation: 'improvement' },
      { sequel_to: 'next', relation: 'improvement' },
    ];
    for (const fields of refused) {
      expect(await problemsOf(attempt(fields))).toMatchObject([
        { check: 'citation', message: expect.stringContaining('sibling of first') },
      ]);
    }
  });

  test('one subject on three platforms, and two subjects on one, are no siblings', async () => {
    const world = await openWorld(store, { settings });
    const { items, warnings } = await world.import([
      article('a', ['cron', 'TG']),
      article('b', ['bsky'], { title: 'Scheduling, at last' }),
      article('c', ['scheduler', 'Slack']),
      article('d', ['search', 'slack']),
      article('e', ['slack'], { title: '請求書の話' }),
      article('f', ['slack'], { title: 'A micron of research' }),
    ]);
    await world.runUntil('2027-01-05T18:00:00Z');

    expect(items.map(({ topicKey }) => topicKey)).toEqual([
      'scheduler+telegram',
      'bluesky+scheduler',
      'scheduler+slack',
      'search+slack',
      'billing+slack',
      null,
    ]);
    expect([warnings, world.files().length]).toEqual([[], 6]);
  });

  test('publishing cancels a queued sibling, but not the later parts of a series', async () => {
    const world = await openWorld(store, { settings });
    const sequel = (to) => ({ sequel_to: to, relation: 'improvement' });
    const { warnings } = await world.import([
      article('part3', ['cron'], sequel('part2')),
      article('part1', ['cron']),
      article('rival', ['scheduling']),
      article('part2', ['cron'], sequel('part1')),
    ]);
    expect(warnings.find(({ itemId }) => itemId === 'rival').message).toContain('sibling of part1');
    await world.runUntil(monday('09:00'));

    expect(await world.item('rival')).toMatchObject({
      state: 'cancelled',
      check: 'citation',
      reason: expect.stringContaining('sibling of part1'),
    });
    expect(world.notices).toMatchObject([
      { kind: 'siblings_cancelled', message: expect.stringContaining('rival') },
    ]);
    await world.runUntil(monday('18:00'));
    expect(await world.outcomes()).toEqual(['part1', 'part2', 'part3'].map((id) => ['published', id]));
  });

  test('every queued sibling is cancelled, however many commits that takes', async () => {
    const world = await openWorld(store);
    await world.import(Array.from({ length: 40 }, (_, n) => post(`p${n}`, { topic: 'Launch' })));
    await world.runUntil(monday('09:00'));

    expect((await world.queue({ state: ['cancelled'] })).items).toHaveLength(39);
  });

  test('seven identical rows go out, with their reason on the record', async () => {
    const world = await openWorld(store, { slots: ['09:00'] });
    const rows = [4, 5, 6, 7, 8, 9, 10].map((day) => ({ text: 'Good morning', plannedFor: `2027-1-${day}` }));
    expect(await problemsOf(world.import(rows))).toHaveLength(6);
    const { items } = await world.import(rows.map((row) => ({ ...row, allowRepeat: 'daily greeting' })));
    await world.runUntil('2027-01-10T09:00:00Z');

    expect(world.files()).toHaveLength(7);
    expect((await world.trail({ id: items[6].id })).events[0].reason).toContain('daily greeting');
  });

  test('text and sources are not repeated, though other likenesses lapse sooner', async () => {
    const world = await openWorld(store, { siblingWindow: '30d' });
    const source = (url) => ({ url, publishedAt: '2027-01-04', evidence: 'manual', evidenceNote: 'byline' });
    const history = (id, publishedAt, fields) => post(id, { publishedAt, ...fields });
    const story = 'The harbour ferry will run all night from next month, the council announced';
    await world.import([
      history('ancient', '2026-08-01', {
        source: source('https://example.com/a'),
        covers: ['RFC 1'],
        topic: 't',
      }),
      history('recent', '2026-12-20', { text: story, covers: ['RFC 2', 'https://example.com/b'] }),
    ]);
    const linked = (url) => ({ text: `Look ${url}`, source: source(url) });
    const problems = await problemsOf(
      world.import([
        { text: ' post  ANCIENT' },
        linked('http://www.example.com/a/?utm_source=feed'),
        post('lapsed', { covers: ['RFC 1'], topic: 't' }),
        post('covered', { covers: 'rfc 2' }),
        linked('https://example.com/b'),
        { text: 'ICYMI: council announces that the harbour ferry will run all night from next month!' },
        {
          ...linked('https://example.com/a'),
          text: 'More https://example.com/a',
          sequel_to: 'ancient',
          relation: 'divergence',
        },
      ]),
    );

    expect(
      problems.map(({ row, check, message }) => [row, check, /ancient|recent/.exec(message)[0]]),
    ).toEqual([
      [1, 'duplicate', 'ancient'],
      [2, 'duplicate', 'ancient'],
      [4, 'citation', 'recent'],
      [5, 'citation', 'recent'],
      [6, 'citation', 'recent'],
    ]);
  });

  test("a published post's only link counts as its source, but a link alone is no repeat", async () => {
    const world = await openWorld(store);
    await world.import([{ id: 'old', text: 'Seen at https://example.com/story', posted_at: '2026-08-01' }]);

    expect(await problemsOf(world.import([news('story', '2027-01-04')]))).toMatchObject([
      { check: 'duplicate' },
    ]);
    expect(await world.import([{ text: 'My page is https://example.com/story' }])).toMatchObject({
      added: 1,
    });
  });

  test('nothing is accepted that would wait for ever', async () => {
    const world = await openWorld(store);
    const sequel = (id, to, fields) => post(id, { sequel_to: to, relation: 'improvement', ...fields });
    expect(await problemsOf(world.import([sequel('a', 'b'), sequel('b', 'a')]))).toHaveLength(2);

    await world.import(['a']);
    const rows = [{ data: sequel('b', 'a', { replaces: 'a' }) }];
    expect(await problemsOf(world.swap({ rows }))).toMatchObject([{ check: 'target' }]);
  });

  test('a slot finds a repeat from before the window, and history that arrives after its checks', async () => {
    const world = await openWorld(store);
    await world.import(['a', 'b']);
    await world.runUntil(monday('08:59'));
    await world.import([{ text: 'Post a', publishedAt: '2026-08-01' }]);
    await world.runUntil(monday('09:00'));

    expect(await world.item('a')).toMatchObject({ state: 'held', check: 'duplicate' });
    expect(world.files()).toEqual(['b.md']);
  });

  test('while an item is unconfirmed its sibling is not sent, and once it is confirmed never', async () => {
    const rows = [post('a', { topic: 't' }), post('b', { topic: 't' })];
    const { world, proxy, texts } = await openPosting(store, rows);
    const stalled = proxy.stall('putRecord', { client: 'cut' });
    failWrites(proxy);
    await world.runUntil(monday('11:59'));
    expect([(await world.slot(monday('09:00'))).state, (await world.item('b')).state]).toEqual([
      'unconfirmed',
      'claimed',
    ]);

    await stalled.release();
    proxy.clear();
    await world.runUntil(monday('12:01'));
    expect(await texts()).toEqual(['Post a']);
    expect(await world.item('b')).toMatchObject({ state: 'held', check: 'citation' });
  });
});
