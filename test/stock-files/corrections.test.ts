import { describe, expect, test } from 'vitest';
import { monday } from '../support/posting.ts';
import { problemsOf } from '../support/world.ts';
import { openDesk } from './desk.ts';

const UPDATE = { update: true };
const SYNC = { sync: true };
const on = (day, text, more = {}) => ({ text, plannedFor: `2027-01-${day} 09:00`, ...more });

const LIBRARY = 'The libary opens late on Thursdays';
const LIBRARY_FIXED = 'The library opens late on Thursdays';
const MARKET = 'Fresh quinces at the market this week';
const CHOIR = 'Our choir is looking for tenors';
const BRIDGE = 'Roadworks close Mill Bridge overnight';

describe('a correction in a file with no ids', () => {
  test('is refused without --update, naming the old item; with it, only the corrected post goes out', async () => {
    const desk = await openDesk();
    const [old] = (await desk.save([LIBRARY, MARKET])).items;

    const [problem] = await problemsOf(desk.save([LIBRARY_FIXED, MARKET]));
    expect(problem).toMatchObject({ code: 'row_changed', row: 1, other: { id: old.id, text: LIBRARY } });
    expect(problem.message).toContain('--update');

    expect(await desk.save([LIBRARY_FIXED, MARKET], UPDATE)).toMatchObject({
      added: 0,
      updated: 1,
      skipped: 1,
    });
    await desk.runUntil(monday('19:00'));
    expect(await desk.sent()).toEqual([LIBRARY_FIXED, MARKET]);
    expect(await desk.save([LIBRARY_FIXED, MARKET])).toMatchObject({ skipped: 2, warnings: [] });
  });

  test.each([
    ['only its label', on('05', LIBRARY), on('08', LIBRARY)],
    ['its text and its date', on('05', LIBRARY), on('08', LIBRARY_FIXED)],
    ['its pin', { text: LIBRARY, at: '2027-01-05 09:00' }, { text: LIBRARY, at: '2027-01-05 10:30' }],
    ['its lane', { text: LIBRARY }, { text: LIBRARY, reserve: true }],
    ['all its words, for the same slot', on('05', LIBRARY), on('05', BRIDGE)],
    [
      'a date in its text',
      { text: 'The fair is on 3 May, on the green' },
      { text: 'The fair is on 4 May, on the green' },
    ],
    ['its meaning', { text: 'The pool is open on Sunday' }, { text: 'The pool is not open on Sunday' }],
    [
      'a word of Japanese',
      { text: '図書館は木曜日に遅くまで開いています' },
      { text: '図書館は金曜日に遅くまで開いています' },
    ],
    ['its topic', { text: LIBRARY }, { text: LIBRARY, topic: 'library' }],
  ])('%s: the item is changed in its place', async (_, before, after) => {
    const desk = await openDesk();
    const { id } = (await desk.save([MARKET, before, CHOIR])).items[1];
    const { items, ...counts } = await desk.save([MARKET, after, CHOIR], UPDATE);
    expect(counts).toMatchObject({ added: 0, updated: 1, warnings: [] });
    const [fresh] = (await (await openDesk()).save([after])).items;
    const { text, lane, at, plannedFor } = fresh;
    expect(items[1]).toMatchObject({ id, text, lane, at, plannedFor });
  });

  test('keeps its approval if only its date changes, and loses it if its words do', async () => {
    const desk = await openDesk('sqlite', { approval: true });
    const [{ id }] = (await desk.save([on('05', LIBRARY)])).items;
    await desk.approve({ id });
    expect((await desk.save([on('08', LIBRARY)], UPDATE)).items).toMatchObject([
      { id, approved: true, predictedAt: '2027-01-08T09:00:00Z' },
    ]);
    expect((await desk.save([on('08', LIBRARY_FIXED)], UPDATE)).items).toMatchObject([
      { id, approved: false },
    ]);
  });

  test('is found among rows that were reordered, added and removed at once', async () => {
    const desk = await openDesk();
    const { items } = await desk.save([LIBRARY, MARKET, CHOIR]);
    const rows = [BRIDGE, CHOIR, LIBRARY_FIXED];
    expect(await desk.save(rows, UPDATE)).toMatchObject({
      added: 1,
      updated: 1,
      warnings: [{ code: 'row_gone', itemId: items[1].id }],
    });
    expect(await desk.queued()).toEqual([LIBRARY_FIXED, MARKET, CHOIR, BRIDGE]);
  });

  test('can be taken back', async () => {
    const desk = await openDesk();
    await desk.save([LIBRARY]);
    await desk.save([LIBRARY_FIXED], UPDATE);
    expect(await problemsOf(desk.save([LIBRARY]))).toMatchObject([{ code: 'row_changed' }]);
    await desk.save([LIBRARY], UPDATE);
    expect(await desk.queued()).toEqual([LIBRARY]);
  });

  test('every pin can move on by a slot, and two can change places', async () => {
    const desk = await openDesk();
    const pinned = (...days) =>
      [MARKET, CHOIR, BRIDGE].map((text, n) => ({ text, at: `2027-01-0${days[n]} 09:00` }));
    await desk.save(pinned(5, 6, 7));
    await desk.save(pinned(6, 7, 8), UPDATE);
    await desk.save(pinned(7, 6, 8), UPDATE);
    await desk.runUntil('2027-01-08T10:00:00Z');
    expect(await desk.sent()).toEqual([CHOIR, MARKET, BRIDGE]);
  });

  test('a row that is given an id takes the place of its item', async () => {
    const desk = await openDesk();
    await desk.save([LIBRARY, MARKET]);
    await desk.save([{ id: 'library', text: LIBRARY }, MARKET], UPDATE);
    expect(await desk.queued()).toEqual([LIBRARY, MARKET]);
    expect(await desk.item('library')).toMatchObject({ state: 'queued' });
  });
});

describe('look-alike rows', () => {
  const TIPS = ['stretch first', 'drink water', 'sleep well', 'walk to work', 'take the stairs'];
  const tip = (n, words = TIPS[n - 1]) =>
    on(`1${n}`, `Spring fitness challenge, day ${n} of thirty: ${words}`, { series: 'fitness' });

  test('the next instalment corrects none that was removed', async () => {
    const desk = await openDesk();
    const { items } = await desk.save([tip(1), tip(2), tip(3), tip(4)]);
    expect(await desk.save([tip(1), tip(3), tip(4), tip(5)], UPDATE)).toMatchObject({
      added: 1,
      updated: 0,
      warnings: [{ code: 'row_gone', itemId: items[1].id }],
    });
  });

  test('when their frame is changed and they are shuffled, each corrects its own item', async () => {
    const desk = await openDesk();
    const row = (frame) => (words) => ({ text: `${frame}: ${words}`, series: 'fitness' });
    const { items } = await desk.save(TIPS.map(row('Fitnes tip of the day')));
    const after = await desk.save(TIPS.toReversed().map(row('Health tip of the day')), UPDATE);
    expect(after.items.map(({ id }) => id).reverse()).toEqual(items.map(({ id }) => id));
  });

  test('a row that could correct either of two replaces neither, and --sync leaves just what the file has', async () => {
    const desk = await openDesk();
    const greeting = (day) => on(day, 'Good morning', { allowRepeat: 'daily' });
    const { items } = await desk.save([greeting('05'), greeting('06'), MARKET]);
    const [problem] = await problemsOf(desk.save([greeting('09'), MARKET], UPDATE));
    expect(problem.code).toBe('unclear_correction');
    for (const { id } of items.slice(0, 2)) expect(problem.message).toContain(id);
    expect(await desk.save([greeting('09'), MARKET], SYNC)).toMatchObject({ added: 1, cancelled: 2 });
  });

  test('a file that is written afresh each week is all new', async () => {
    const desk = await openDesk();
    const week = (...rows) => rows.map(({ text, series }) => ({ text, series }));
    await desk.save(week(tip(1), tip(2), tip(3)));
    await desk.runUntil(monday('19:00'));
    expect(await desk.save(week(tip(4), tip(5)))).toMatchObject({ added: 2, warnings: [] });
  });

  test('in a long file whose every row is edited, each finds its own item', async () => {
    const desk = await openDesk();
    const word = (n) => `w${((n * 7919) % 1009).toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit])}`;
    const texts = Array.from({ length: 60 }, (_, n) => [1, 2, 3, 4, 5].map((k) => word(n * 5 + k)).join(' '));
    const { items } = await desk.save(texts);
    const after = await desk.save(texts.map((text) => `${text} #town`).reverse(), UPDATE);
    expect(after.items.map(({ id }) => id).reverse()).toEqual(items.map(({ id }) => id));
  });
});

describe('a row whose item has gone out', () => {
  test.each([
    ['a typo', LIBRARY_FIXED],
    ['a word', 'The libary opens late on Fridays'],
  ])('is not sent again when %s is changed', async (_, edited) => {
    const desk = await openDesk();
    const [old] = (await desk.save([LIBRARY, MARKET])).items;
    await desk.runUntil(monday('10:00'));
    const about = { code: 'sent_row_changed', other: { id: old.id, state: 'published' } };
    expect(await problemsOf(desk.save([edited, MARKET]))).toMatchObject([about]);
    expect(await desk.save([edited, MARKET], UPDATE)).toMatchObject({ skipped: 2, warnings: [about] });
    expect(await desk.save([edited, MARKET])).toMatchObject({ skipped: 2, warnings: [] });
    expect(await desk.queued()).toEqual([MARKET]);
  });

  test('goes out again if it asks to', async () => {
    const desk = await openDesk();
    await desk.save([LIBRARY]);
    await desk.runUntil(monday('10:00'));
    expect(await desk.save([{ text: LIBRARY, allowRepeat: 'a reminder' }])).toMatchObject({ added: 1 });
  });
});

describe('an item that was changed in the console', () => {
  async function edited() {
    const desk = await openDesk();
    const [{ id }] = (await desk.save([on('05', LIBRARY)])).items;
    await desk.edit({ id, fields: { text: CHOIR } });
    return { desk, id };
  }

  test('keeps its edit while its row stays, or only gets another date', async () => {
    const { desk, id } = await edited();
    expect(await desk.save([on('05', LIBRARY)], SYNC)).toMatchObject({ skipped: 1, cancelled: 0 });
    await desk.save([on('08', LIBRARY)], UPDATE);
    expect(await desk.item(id)).toMatchObject({ text: CHOIR, plannedFor: '2027-01-08T09:00:00Z' });
  });

  test("gives way to a change of the row's text, and says so; a move stands", async () => {
    const { desk, id } = await edited();
    await desk.move({ id, plannedFor: '2027-01-20 09:00' });
    const { warnings } = await desk.save([on('05', LIBRARY_FIXED)], UPDATE);
    expect(warnings).toMatchObject([{ code: 'edit_replaced', itemId: id }]);
    expect(await desk.item(id)).toMatchObject({ text: LIBRARY_FIXED, plannedFor: '2027-01-20T09:00:00Z' });
  });
});
