import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { freshBluesky } from '../support/bluesky.ts';
import { openCli, TOKYO } from '../support/cli.ts';
import { openWarned } from '../support/notifiers.ts';
import { monday, picture } from '../support/posting.ts';
import { STORES } from '../support/stores.ts';
import { openWorld, post, problemsOf } from '../support/world.ts';

const TIP = 'Rest the steak for five minutes so that the juices settle';
const BODY = `We moved the build to a shared cache last spring. Cold builds fell from twenty minutes to four.
The hard part was naming the inputs of each step, since one stray timestamp spoils every key after it.
Tests came next, and they needed a fixed clock. Nobody has asked to go back.`;
const OTHER_BODY = `Gardeners disagree about when to prune roses. Ours are cut hard in late winter, just above an
outward bud, and fed with manure once the soil warms. They flower until the first frost.`;

const old = (row, publishedAt = '2026-12-20T09:00:00Z') => ({ ...row, publishedAt });
const sequel = (to, relation = 'continuation') => ({ sequel_to: to, relation });
const checks = async (operation) =>
  (await problemsOf(operation)).map(({ check, code }) => `${check} ${code}`);
const states = async (world) => (await world.queue()).items.map(({ state }) => state);

describe('a look-alike that brings something of its own', () => {
  test.each([
    ['Office hours are today, January 7, at 17:00 UTC. Bring your questions', 'January 7', 'January 14'],
    [
      'Photo of the day: sunrise over the harbour. Send us yours!',
      'sunrise over the harbour',
      'skaters on the pond',
    ],
    ['今日のAI用語は「蒸留」です。意味と使いどころを図解で解説しました。', '蒸留', '量子化'],
    [
      'The bridge is closed to all traffic this morning',
      'The bridge is closed',
      'Update: the bridge is open',
    ],
    ['City council approves the new stadium plan', 'approves', 'rejects'],
    ['The mayor will stand for election again in spring', 'will', 'will not'],
    ['日銀は政策金利の引き上げを決定しました', '引き上げ', '引き下げ'],
    [
      'The new library will cost $40 million',
      /.*/,
      'Correction: the new library will cost $4 million, not $40 million',
    ],
    ['Kestrel 5.2 RC is out for Linux and Windows', ' RC', ''],
    ['A history of the canals of Leeds, Part I', 'Part I', 'Part II'],
    ['やさしい統計学入門 第3章を公開しました', '第3章', '第4章'],
    ['Monthly notes from the core team, April 2024', 'April', 'May'],
  ])('goes out after %j, as a post and as an article', async (first, from, to) => {
    const world = await openWorld('sqlite', { slots: ['09:00', '09:05', '09:10', '09:15'] });
    const second = first.replace(from, to);
    await world.import([
      { text: first },
      { text: second },
      { title: first, text: `${first}. ${BODY}` },
      { title: second, text: `${second}. ${OTHER_BODY}` },
    ]);
    await world.runUntil(monday('09:15'));
    expect(await states(world)).toEqual(Array(4).fill('published'));
  });

  test('may be release notes that fill in one form', async () => {
    const world = await openWorld('sqlite');
    const notes = (version) => ({
      title: `Kestrel ${version} released`,
      text: `${BODY} Get ${version} now.`,
    });
    await world.import([old(notes('1.1.2'))]);
    expect(await world.import([notes('1.1.3')])).toMatchObject({ added: 1 });
  });

  test('is noted, with the other piece quoted, unless both are of one series', async () => {
    const world = await openWorld('sqlite');
    const hours = (id, day, fields) => ({
      id,
      text: `Office hours are on ${day}. Bring your questions`,
      ...fields,
    });
    await world.import([old(hours('first', 'Monday', { series: 'Office hours' }))]);

    expect((await world.import([hours('next', 'Friday')], { dryRun: true })).warnings).toMatchObject([
      {
        code: 'resembles',
        message: expect.stringContaining(
          'first ("Office hours are on Monday. Bring your questions"), published on 2026-12-20',
        ),
        other: { id: 'first', state: 'published', at: '2026-12-20T09:00:00Z' },
      },
    ]);
    expect((await world.import([hours('next', 'Friday', { series: 'office hours' })])).warnings).toEqual([]);
  });

  test('draws a note for a link that is queued already, and says for when', async () => {
    const world = await openWorld('sqlite');
    const texts = ['Our report is out', 'What did we learn from a year of tides?', 'Ten charts worth a look'];
    const { warnings } = await world.import(
      texts.map((text, n) => ({ id: `p${n}`, text: `${text} https://example.com/r` })),
    );
    expect(warnings.map(({ itemId, other }) => [itemId, other.id, other.state, other.at])).toEqual([
      ['p1', 'p0', 'queued', monday('09:00')],
      ['p2', 'p1', 'queued', monday('12:00')],
    ]);
    expect(warnings[0].message).toContain('which is queued for Mon 2027-01-04 09:00');
    await world.runUntil(monday('18:00'));
    expect(world.files()).toHaveLength(3);
  });

  test('may take the place of a queued item in a swap', async () => {
    const world = await openWorld('sqlite');
    await world.import(['a', { id: 'steak', text: TIP }]);
    const rows = [{ data: { text: TIP.replace('steak', 'lamb'), replaces: 'a' } }];
    expect((await world.swap({ rows })).warnings).toMatchObject([{ code: 'resembles' }]);
  });

  test('is summed up with the rest, when an import has dozens', async () => {
    const world = await openWorld('sqlite');
    const rows = Array.from({ length: 120 }, (_, n) => ({
      text: `${n % 2 ? 'See' : 'Read'} https://example.com/${n >> 1}`,
    }));
    const { warnings } = await world.import(rows);
    expect(warnings).toHaveLength(11);
    expect(warnings.find(({ code }) => code === 'more_notes').message).toMatch(
      /^Besides the rows listed, 50 resemble/,
    );
  });
});

describe('on Bluesky', () => {
  test('another picture makes another post, and the same one under another name does not', async () => {
    const world = await openWorld('sqlite', { bluesky: await freshBluesky() });
    for (const [name, colour] of [
      ['tom', 'red'],
      ['felix', 'blue'],
      ['copy', 'red'],
    ])
      await picture(8, 8, colour).toFile(join(world.dir, `${name}.png`));
    const cat = (name) => ({ text: '#caturday', images: [{ path: `${name}.png`, alt: 'A cat' }] });

    expect((await world.import([cat('tom'), cat('felix')])).warnings).toEqual([]);
    await world.runUntil(monday('12:00'));
    expect(await states(world)).toEqual(['published', 'published']);
    expect(await checks(world.import([cat('copy')]))).toEqual(['duplicate same_text']);
  });

  test('a title, which is not sent, hides no rehash', async () => {
    const world = await openWorld('sqlite', { bluesky: await freshBluesky() });
    await world.import([old({ text: TIP, title: 'Row 3' })]);
    const text = 'So that the juices settle, rest your steak for 5 minutes';
    expect(await checks(world.import([{ text, title: 'Row 17' }]))).toEqual(['citation rehash']);
  });
});

describe('a piece that says nothing new', () => {
  test.each([
    [{ text: 'Ship small, ship often.' }, { text: 'Ship small, ship often! 🚀' }],
    [
      { title: 'Faster builds', text: BODY },
      { title: 'What a cache taught us', text: `${BODY} We would do it all over in 2028.` },
    ],
    [
      { text: `Tip 3: ${TIP}`, series: 'tips' },
      { text: `Tip 19: ${TIP}`, series: 'tips' },
    ],
    [{ text: TIP }, { text: `${TIP}!`, ...sequel('first', 'correction') }],
  ])('is refused after %j', async (first, second) => {
    const world = await openWorld('sqlite');
    await world.import([old({ id: 'first', ...first })]);
    expect(await problemsOf(world.import([second]))).toMatchObject([
      { check: 'citation', code: 'rehash', other: { id: 'first', state: 'published' } },
    ]);
  });

  test('may be a post said again after the window, but never an article', async () => {
    const world = await openWorld('sqlite');
    const greeting = { text: 'Happy New Year from all of us!' };
    await world.import([
      old(greeting, '2026-01-01'),
      old({ text: TIP }, '2026-09-01'),
      old({ title: 'Builds', text: BODY }, '2020-01-01'),
    ]);

    expect(
      await checks(world.import([{ text: `${TIP}!` }, { title: 'Caches', text: `${BODY} Really.` }])),
    ).toEqual(['citation rehash', 'citation rehash']);
    const again = await world.import([
      { id: 'now', ...greeting },
      { id: 'later', ...greeting, at: '2028-01-01T09:00:00Z' },
    ]);
    expect(again).toMatchObject({ added: 2, warnings: [] });
    await world.runUntil(monday('09:00'));
    expect(world.files()).toEqual(['now.md']);

    world.changeSettings({ duplicateWindow: '30d' });
    expect(await world.import([{ text: `${TIP}!` }])).toMatchObject({ added: 1 });
  });

  test('goes out with --allow-repeat, whose reason is on the record', async () => {
    const { json } = openCli();
    await json('add', TIP, '--series', 'tips');
    const { items } = await json('add', `${TIP}!`, '--allow-repeat', 'readers asked');
    expect(JSON.stringify(await json('trail', items[0].id))).toContain('readers asked');
    expect((await json('queue')).items).toMatchObject([
      { series: 'tips' },
      { predictedAt: expect.any(String) },
    ]);
  });

  test('is warned of once, beforehand, with the others that will be held', async () => {
    const { world, heard } = await openWarned('sqlite');
    const tips = Array.from({ length: 11 }, (_, n) => `${TIP} in oven${n}`);
    await world.import(
      tips.flatMap((text, n) => [
        { id: `tip${n}`, text },
        { id: `again${n}`, text: `${text}!` },
      ]),
    );
    await world.import(['last']);
    expect((await world.item('again1')).predictedRefusal).toMatchObject({
      other: { id: 'tip1', state: 'queued' },
    });
    await world.runUntil(monday('08:30'));
    expect(heard('will_be_held')).toMatchObject([
      { message: expect.stringMatching(/again0 \(too like an earlier piece.* and 1 more/) },
    ]);

    await world.runUntil('2027-01-07T18:01:00Z');
    expect((await world.queue({ state: ['held'] })).items).toHaveLength(11);
    expect(heard('will_be_held', 'substituted')).toHaveLength(1);
  });
});

describe.each(STORES)('siblings on %s', (store) => {
  test('of two sequels to one original, the second is held only if it is the same', async () => {
    const world = await openWorld(store);
    const follow = (id, text) => ({
      id,
      title: 'Builds, a year on',
      text,
      topic: 'builds',
      ...sequel('first'),
    });
    await world.import([old({ id: 'first', title: 'Builds', text: 'Slow.', topic: 'builds' })]);
    await world.import([
      follow('one', BODY),
      follow('twin', BODY.replace('stray', 'loose')),
      follow('other', OTHER_BODY),
    ]);
    await world.runUntil(monday('12:00'));

    expect(world.files()).toEqual(['one.md', 'other.md']);
    expect(await world.item('twin')).toMatchObject({
      state: 'held',
      reason: expect.stringContaining('one ('),
    });
  });

  test('publishing cancels only those whose own turn is within the window', async () => {
    const world = await openWorld(store, { slots: ['09:00'], siblingWindow: '3d' });
    const launch = (id, fields) => post(id, { topic: 'launch', ...fields });
    await world.import([
      ...[launch('first'), launch('near'), 'x', 'y', launch('behind')],
      post('pin', { at: '2027-01-05T09:00:00Z' }),
      launch('pinned', { at: '2027-07-01T09:00:00Z' }),
      launch('labelled', { plannedFor: '2027-03-01' }),
    ]);
    await world.runUntil('2027-01-08T09:00:00Z');

    expect((await world.outcomes()).map(([, id]) => id)).toEqual(['first', 'pin', 'x', 'y', 'behind']);
    expect((await world.queue({ state: ['cancelled', 'held'] })).items).toMatchObject([
      { id: 'near', state: 'cancelled' },
    ]);
    expect((await world.item('pinned')).predictedAt).toBe('2027-07-01T09:00:00Z');
  });
});

describe('what makes siblings', () => {
  test('a sequel is excused from its own line only, and an instalment from its series', async () => {
    const world = await openWorld('sqlite');
    await world.import([
      old(post('first', { topic: 't', series: 's' })),
      old(post('stranger', { covers: ['RFC 1'] })),
    ]);
    const attempt = (fields) => world.import([post('next', { topic: 't', ...fields })], { dryRun: true });

    for (const fields of [sequel('first'), sequel('first', 'correction'), { series: 's' }]) {
      expect(await attempt(fields)).toMatchObject({ added: 1, warnings: [] });
      expect(await problemsOf(attempt({ ...fields, covers: ['RFC 1'] }))).toMatchObject([
        { other: { id: 'stranger' } },
      ]);
    }
    expect(await checks(attempt({ series: 'another' }))).toEqual(['citation sibling']);
  });

  test('a subject found in titles alone is only a resemblance', async () => {
    const world = await openWorld('sqlite', { settings: { topics: { subjects: { memory: ['context'] } } } });
    const { warnings } = await world.import([
      { title: 'A memory leak in the pool', text: BODY },
      { title: 'Context windows explained', text: OTHER_BODY },
    ]);
    await world.runUntil(monday('12:00'));
    expect([warnings.map(({ code }) => code), world.files().length]).toEqual([['resembles'], 2]);
  });

  test('another fragment is another source, unless it only tracks or highlights', async () => {
    const world = await openWorld('sqlite');
    const about = (fragment, text) => {
      const url = `https://example.com/changelog#${fragment}`;
      return {
        text: `${text} ${url}`,
        source: { url, publishedAt: '2027-01-04', evidence: 'manual', evidenceNote: 'byline' },
      };
    };
    await world.import([old(about('2-1-0', 'Faster search'))]);
    expect(await world.import([about('3-4-0', 'Dark mode')])).toMatchObject({ added: 1, warnings: [] });
    expect(await checks(world.import([about('2-1-0:~:text=search', 'Look')]))).toContain(
      'duplicate same_source',
    );
  });

  test('a series is read from a sheet and from front matter, as Hugo lists it too', async () => {
    const { json } = openCli({
      'slotline.yaml': TOKYO,
      'stock.csv': 'Text,Series\nFirst,2027\n',
      'a.md': '---\ntitle: A\nseries: [Sheds, DIY]\n---\nOne',
      'b.md': '---\ntitle: B\nseries: { name: Sheds, part: 2 }\n---\nTwo',
    });
    const { items } = await json('import', 'stock.csv', 'a.md', 'b.md');
    expect(items.map(({ series }) => series)).toEqual(['2027', 'Sheds', undefined]);
  });
});
