import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compareTexts } from '../../src/domain/sameness/wording/compare-texts.ts';
import { fingerprintOf } from '../../src/domain/sameness/wording/fingerprint.ts';
import { RehashIndex } from '../../src/domain/sameness/wording/rehash-index.ts';

const TIP = 'Use git bisect to find the commit that broke the build';
const inSeries = (number, tip) =>
  `Your daily dose of practical TypeScript wisdom, tip ${number}: ${tip}. Follow along for more every morning! #typescript #webdev`;
const JAPANESE = '東京都は来年度から、都内の公立学校で給食費を無償化すると発表しました。';

/** Made-up words from a vocabulary of 500, so that two long texts have all the same ones. */
const essay = async (seed, length) =>
  (await fc.sample(fc.noBias(fc.nat(499)), { seed, numRuns: length }))
    .map((n) => `w${[...String(n)].map((digit) => 'bcfhkmpvxz'[digit]).join('o')}o`)
    .join(' ');

describe('a rehash', () => {
  test.each([
    ['punctuation and case', TIP, 'use GIT BISECT, to find the commit that "broke" the build!!'],
    ['emoji', `🔥 ${TIP} 1️⃣`, `${TIP} ☀️ 1️⃣`],
    ['hashtags', `${TIP} #Git #Tips #Debugging`, `${TIP}\n#Dev #100DaysOfCode 🎉 #TIL`],
    ['links', `${TIP} https://example.com/a/1 #Git`, `${TIP} #Dev https://example.org/Other/2`],
    ['word order', TIP, 'To find the commit that broke the build, use git bisect'],
    ['lead-in', `Breaking: ${TIP}`, `ICYMI: ${TIP}`],
    ['series number', `Tip 12: ${TIP}`, `Tip 13: ${TIP}`],
    ['series number and trimmings', `Tip #12 ${TIP} #git`, `ICYMI: Tip 40 - ${TIP}! #dev`],
    ['wording', 'Council bans scooters from the old town', 'Scooters prohibited in old town by city council'],
    ['Japanese wording', JAPANESE, '都内の公立学校の給食費、来年度から無償化へ　東京都が発表'],
    ['Japanese trimmings', `${JAPANESE}#教育`, `【再掲】${JAPANESE}🎉 https://example.jp/1 #ニュース`],
    ['Japanese series number', `第１２回：${JAPANESE}`, `第13回:${JAPANESE}`],
  ])('is caught with only its %s changed', (_, a, b) => {
    expect(compareTexts(a, b)).toMatchObject({ rehash: true });
  });

  test('of a long text is caught, though another with the same vocabulary passes', async () => {
    const text = await essay(1, 30_000);
    expect(compareTexts(text, `ICYMI: ${text.slice(500)} The end.`).rehash).toBe(true);
    expect(compareTexts(text, await essay(2, 30_000)).rehash).toBe(false);
  });
});

describe('a legitimate post', () => {
  test.each([
    ['Post 1', 'Post 2'],
    ['Post a', 'Post b'],
    ['Post p1', 'Post p2'],
    ['Day 3 of 100', 'Day 4 of 100'],
    ['First post', 'Second post'],
    ['Release 1.2 is out', 'Release 1.3 is out'],
    [
      'Evergreen post number 17 about nothing in particular',
      'Evergreen post number 18 about nothing in particular',
    ],
    ['Scheduling posts on Telegram', 'Scheduling posts on Bluesky'],
    ['How to schedule posts on Telegram with AWS Lambda', 'How to schedule posts on Bluesky with AWS Lambda'],
    ['Our guide to scheduling daily posts on #Telegram', 'Our guide to scheduling daily posts on #Bluesky'],
    ['Tip 12: use X', 'Tip 13: use Y'],
    [inSeries(12, 'use interfaces'), inSeries(13, 'use interpolation')],
    [inSeries(12, 'use map'), inSeries(13, 'use flat map')],
    [inSeries(2, 'use enums'), inSeries(3, 'use two spaces')],
    [`Version 1.2 is out. ${TIP}`, `Version 1.3 is out. ${TIP}`],
    ['Harbour weather report for 2027-01-04, calm', 'Harbour weather report for 2027-01-01, calm'],
    ['New blog post https://example.com/a', 'New blog post https://example.com/b'],
    [
      'Tomatoes https://example.com/one/long/shared/path',
      'Compilers https://example.com/one/long/shared/path',
    ],
    ['🎉', '🚀'],
    ['', ''],
    [JAPANESE, '大阪府は来年度から、府内の私立高校で授業料の補助を拡大すると発表しました。'],
    [
      '今日の料理の豆知識12：りんごは冷蔵庫で保存しましょう',
      '今日の料理の豆知識13：みかんは冷蔵庫で保存しましょう',
    ],
    ['テレグラムで予約投稿を自動化する方法', 'ブルースカイで予約投稿を自動化する方法'],
  ])('passes: %j after %j', (a, b) => {
    expect(compareTexts(a, b)).toMatchObject({ rehash: false });
  });
});

describe('a comparison', () => {
  test('names the terms on each side, and what decided', () => {
    expect(
      compareTexts('Schedule daily posts on Telegram today', 'Scheduling daily posts on Bluesky today'),
    ).toEqual({
      rehash: false,
      score: 0.8,
      finding: 'other-names',
      reason: 'They share 4 terms and score 0.80, but name different things: "Telegram" and "Bluesky".',
      shared: ['Schedule', 'daily', 'posts', 'today'],
      onlyA: ['Telegram'],
      onlyB: ['Bluesky'],
    });
    expect(compareTexts(inSeries(2, 'use enums'), inSeries(3, 'use two spaces')).reason).toContain(
      '"2" and "3"',
    );
  });
});

describe('a fingerprint', () => {
  test('is short and ASCII whatever the text', async () => {
    const numbers = Array.from({ length: 50_000 }, (_, n) => n).join(' ');
    await fc.assert(
      fc.property(fc.string({ unit: 'binary', maxLength: 2000, size: 'max' }), (text) => {
        expect(fingerprintOf(text)).toMatch(/^[!-~]{1,258}$/);
      }),
      {
        seed: 1,
        examples: [[`Tip 99999: ${await essay(1, 40_000)}`], [numbers], [`${'0'.repeat(300_000)}x`]],
      },
    );
  });

  test('stays as it was stored, or else needs a new version', () => {
    expect(fingerprintOf(`Tip 12: ${TIP} on GitHub。給食費`)).toMatchInlineSnapshot(
      `"1.12.JLUusftM_n8j2eSCe46yHIJ02io_YKdojgDT.z7EhYIkV.t62T"`,
    );
  });

  test('of another version matches nothing', () => {
    const index = new RehashIndex(10);
    index.add(fingerprintOf(TIP).replace(/^\d+/, '0'), 'old');
    expect([...index.matches(fingerprintOf(TIP))]).toEqual([]);
  });
});

describe('the index', () => {
  const words = 'apple Apple brick cloud Delta ember frost grape Hotel ivory 1 2 3'.split(' ');
  const text = fc
    .tuple(fc.constantFrom('', 'Tip 1: ', 'Tip 2: '), fc.shuffledSubarray(words, { minLength: 5 }))
    .map(([label, chosen]) => label + chosen.join(' '));

  test('gives what comparing with each of the newest entries gives, newest first', async () => {
    let found = 0;
    await fc.assert(
      fc.property(fc.array(text, { maxLength: 40, size: 'max' }), fc.nat(15), (texts, capacity) => {
        const index = new RehashIndex(capacity);
        for (const [at, query] of texts.entries()) {
          const expected = texts
            .map((earlier, value) => ({ earlier, value }))
            .slice(Math.max(0, at - capacity), at)
            .reverse()
            .flatMap(({ earlier, value }) => {
              const { rehash, score } = compareTexts(earlier, query);
              return rehash ? [{ value, score }] : [];
            });
          expect([...index.matches(fingerprintOf(query))]).toEqual(expected);
          found += expected.length;
          index.add(fingerprintOf(query), at);
        }
      }),
      { seed: 2, numRuns: 60 },
    );
    expect(found).toBeGreaterThan(100);
  });

  test('keeps its place when another text is looked up between two matches', () => {
    const index = new RehashIndex(10);
    for (const [value, text] of [TIP, JAPANESE, `${TIP}!`].entries()) index.add(fingerprintOf(text), value);
    const seen = [];
    for (const { value } of index.matches(fingerprintOf(TIP))) {
      seen.push(value, ...[...index.matches(fingerprintOf(JAPANESE))].map((match) => match.value));
    }
    expect(seen).toEqual([2, 1, 0, 1]);
  });
});
