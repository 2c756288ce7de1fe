import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { compareTexts } from '../../src/domain/sameness/wording/compare-texts.ts';
import { fingerprintOf, sketchOf } from '../../src/domain/sameness/wording/fingerprint.ts';
import { RehashIndex } from '../../src/domain/sameness/wording/rehash-index.ts';

const any = () => true;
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
    ['wording', 'City council bans scooters from the old town', 'Scooters prohibited in old town by council'],
    ['emoji, though it is short', 'Ship it.', 'Ship it! 🚀'],
    [
      'tags in the sentence',
      'The old town market opens at seven',
      '#Food The #OldTown #market opens at seven',
    ],
    [
      'order of a list',
      'Free worksheets for teachers and parents',
      'Free worksheets for parents and teachers',
    ],
    ['ending, which is cut', `${TIP}. It takes about ten quick steps.`, TIP],
    ['hashtags, though they have digits', `${TIP} #Web3`, `${TIP} #100DaysOfCode`],
    ['sums', 'Acme buys chip maker Zenith for $4 billion', 'Acme buys chip maker Zenith for $4B'],
    ['sign-off', `${TIP}.`, `${TIP}. Read more 👉 https://example.com/a`],
    ['two lead-ins', TIP, `Heads up! Pro tip: ${TIP}`],
    ['closing series number', `${TIP}. (Tip 3)`, `${TIP}. (Tip 18)`],
    ['one synonym', 'Buy your ferry tickets at the quay', 'Purchase your ferry tickets at the quay'],
    [
      'contractions',
      "We're sure it isn't raining on the spring parade",
      'We are sure it is not raining on the spring parade',
    ],
    ['phrases', 'Sign up for pottery classes, free of charge', 'Register for free pottery classes'],
    ['figures', 'Fares rise 5% from 10:00 a.m. on the tram', 'Tram fares rise 5 per cent from 10am'],
    ['quotation marks', TIP.replace('bisect', '"bisect"'), TIP.replace('bisect', '“bisect”')],
    [
      'French voice',
      'Le conseil a approuvé la piste cyclable',
      'Rappel : la piste cyclable a été approuvée par le conseil',
    ],
    ['German punctuation', 'Äpfel und Birnen gibt es am Marktstand', 'Äpfel & Birnen gibt es am Marktstand!'],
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
  const LONG = `${JAPANESE}対象は小学校と中学校で、所得制限は設けません。費用は都と区市町村が半分ずつ負担し、関連経費を当初予算案に計上します。`;

  test.each([
    [
      'a date',
      'Office hours are today, January 7, at 17:00 UTC',
      'Office hours are today, January 14, at 17:00 UTC',
    ],
    [
      'an opposite',
      'The board approves the merger of both clubs',
      'The board rejects the merger of both clubs',
    ],
    ['a denial', 'The Saturday market will open as usual', "The Saturday market won't open as usual"],
    ['a French denial', 'Le musée ouvre lundi aux écoles', "Le musée n'ouvre pas lundi aux écoles"],
    ['a Japanese denial', '運動会は予定どおり実施します', '運動会は予定どおり実施しません'],
    ['a Japanese opposite', '日銀は政策金利を引き上げると発表', '日銀は政策金利を引き下げると発表'],
    ['a Chinese opposite', '地铁二号线今天上午暂停运营', '地铁二号线今天上午恢复运营'],
    [
      'a short Japanese word',
      '朝採れのなすが入荷しました。数量限定です',
      '朝採れのももが入荷しました。数量限定です',
    ],
    ['one character of a long text', LONG, LONG.replace('小学校', '高校')],
    [
      'what is denied',
      'The north gate is not open, but it is lit',
      'The north gate is open, but it is not lit',
    ],
    [
      'a tag that begins the sentence',
      '#Leeds library is closed for repairs',
      'Library is closed for repairs',
    ],
    [
      'a day',
      'Monday 12: bins are collected early across the whole borough',
      'Monday 19: bins are collected early across the whole borough',
    ],
    [
      'a German date',
      '3. März: Bibliothek bleibt wegen Inventur geschlossen',
      '4. März: Bibliothek bleibt wegen Inventur geschlossen',
    ],
    ['a chart', 'Top loans: 1. Emma 2. Dune 3. Ulysses', 'Top loans: 1. Dune 2. Ulysses 3. Emma'],
    ['how many', 'All harbour ferries are cancelled tonight', 'Some harbour ferries are cancelled tonight'],
    [
      'which way',
      'Storm cancels every evening ferry sailing to Arran',
      'Storm cancels every evening ferry sailing from Arran',
    ],
    [
      'the question',
      'How we moved our billing service onto Postgres',
      'Why we moved our billing service onto Postgres',
    ],
    [
      'how things stand',
      'The bus strike on the northern routes',
      'The bus strike on the northern routes is over',
    ],
    ['a stage', 'Kestrel 5.2 RC is ready to download', 'Kestrel 5.2 is ready to download'],
    ['a doubt', 'Winter gala tickets are almost sold out', 'Sold out: tickets for the winter gala'],
    [
      'a word of degree',
      'The coast road is totally flooded near Whitby',
      'The coast road is slightly flooded near Whitby',
    ],
    ['a tense', 'Council to approve the harbour plan', 'Council approves the harbour plan'],
    ['an ending', 'The ticket office on the quay is closing', 'The ticket office on the quay is closed'],
    ['what is done', 'We are fixing the login fault on the app', 'We have fixed the login fault on the app'],
    ['a like name', 'Travel advice for Niger has changed', 'Travel advice for Nigeria has changed'],
    ['a letter', 'Vitamin A keeps your eyes healthy', 'Vitamin E keeps your eyes healthy'],
    ['a small word', 'Unemployment in the county fell to 4%', 'Unemployment in the county fell by 4%'],
    ['a keyword', 'Basics: how the for loop works in Go', 'Basics: how the while loop works in Go'],
    ['an operator', 'Quiz: what does a == b return for null?', 'Quiz: what does a === b return for null?'],
    [
      'a word that is spoken of',
      'Our word for class five to learn: rapid',
      'Our word for class five to learn: swift',
    ],
    ['a quoted particle', '助詞「は」の使い方を例文で解説します', '助詞「が」の使い方を例文で解説します'],
    ['from or until', '申し込みは3月10日から受け付けます', '申し込みは3月10日まで受け付けます'],
    ['a signal', 'Harbour water quality: 🟢', 'Harbour water quality: 🔴'],
    [
      'a rating',
      'We tried the Thai place on King Street ⭐⭐',
      'We tried the Thai place on King Street ⭐⭐⭐⭐',
    ],
    [
      'that it is asked',
      'Is the harbour bridge safe for lorries?',
      'The harbour bridge is safe for lorries.',
    ],
    [
      'which became which',
      'How to convert celsius to fahrenheit fast',
      'How to convert fahrenheit to celsius fast',
    ],
    ['which is better', 'Why cats are better than dogs in flats', 'Why dogs are better than cats in flats'],
    [
      'who is on a list',
      'Schools closed by snow: Hillside, Parkview, Oakfield, Riverside, Westgate',
      'Schools closed by snow: Hillside, Westgate',
    ],
    ['that it is off', 'Postponed: evening yoga in the village hall', 'Village hall evening yoga'],
    ['a dated tag', `${TIP} #Day3`, `${TIP} #Day4`],
    [
      'a number in the sentence',
      'Wordle #512 needs five lucky guesses',
      'Wordle #513 needs five lucky guesses',
    ],
    [
      'the version in its link',
      'Release notes for the desktop client https://example.com/v1.2',
      'Release notes for the desktop client https://example.com/v1.3',
    ],
    [
      'the month in its link',
      'Minutes of the parish council meeting https://example.com/jan',
      'Minutes of the parish council meeting https://example.com/feb',
    ],
    ['a sign', 'Overnight low on the moor: 4°C, light winds', 'Overnight low on the moor: -4°C, light winds'],
    ['who won', 'Leeds United beat York in the cup final', 'York beat Leeds United in the cup final'],
    ['the score', 'Full time: Rovers 2, United 1', 'Full time: Rovers 1, United 2'],
    ['a direction', '東京発大阪行きの最終列車は運休です', '大阪発東京行きの最終列車は運休です'],
    ['a part', `Part I: ${TIP}`, `Part II: ${TIP}`],
    ['a numbered part', `Episode #4: ${TIP}`, `Episode #5: ${TIP}`],
    ['a chapter', `第3章：${JAPANESE}`, `第4章：${JAPANESE}`],
    ['a route', 'Route 12: buses are diverted via Mill Lane', 'Route 14: buses are diverted via Mill Lane'],
    [
      'the tag that is its subject',
      'Our pick for weekend walkers: #Whitby',
      'Our pick for weekend walkers: #Ripon',
    ],
    [
      'the link of a teaser',
      "Today's scan from the borough archive https://example.com/1",
      "Today's scan from the borough archive https://example.com/2",
    ],
  ])('passes in either order when the point is %s', (_, a, b) => {
    expect([compareTexts(a, b).rehash, compareTexts(b, a).rehash]).toEqual([false, false]);
  });

  test('may add to an earlier one, which could not follow it', () => {
    const longer = `${TIP}. It takes about ten quick steps.`;
    expect([compareTexts(TIP, longer).verdict, compareTexts(longer, TIP).verdict]).toEqual([
      'resembles',
      'same',
    ]);
  });

  test('resembles another that has its link, and no other', () => {
    const verdict = (url) => compareTexts(`${TIP} https://example.com/a`, `Rain all week ${url}`).verdict;
    expect(['http://www.example.com/a?utm_source=x', 'https://example.com/b'].map(verdict)).toEqual([
      'resembles',
      'different',
    ]);
  });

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
      verdict: 'resembles',
      score: expect.closeTo(0.64),
      finding: 'new-words',
      reason: 'They are much alike, but B has words of its own.',
      shared: ['Schedule', 'daily', 'posts', 'today'],
      onlyA: ['Telegram'],
      onlyB: ['Bluesky'],
    });
  });
});

describe('a fingerprint', () => {
  test('is short and ASCII whatever the text', async () => {
    const numbers = Array.from({ length: 50_000 }, (_, n) => n).join(' ');
    await fc.assert(
      fc.property(fc.string({ unit: 'binary', maxLength: 2000, size: 'max' }), (text) => {
        expect(fingerprintOf({ text })).toMatch(/^[!-~]{1,600}$/);
      }),
      {
        seed: 1,
        examples: [[`Tip 99999: ${await essay(1, 40_000)}`], [numbers], [`${'0'.repeat(300_000)}x`]],
      },
    );
  });

  test('stays as it was stored, or else needs a new version', () => {
    expect(fingerprintOf({ text: `Tip 12: ${TIP} on GitHub。給食費` })).toMatchInlineSnapshot(
      `"4..z7Eh5JLUuusftMw_n8jARid5l2eSCQe46y4fjhGY2io_QYIkVZpmS2zU8Xe7SmZjb..Dl6LT....kPl1pmkYYSQSmdWXsiIzmdH6Khir"`,
    );
  });

  test('of another version matches nothing', () => {
    const index = new RehashIndex(10);
    index.add(fingerprintOf({ text: TIP }).replace(/^\d+/, '0'), 'old');
    expect(index.repeated(fingerprintOf({ text: TIP }), any)).toBeUndefined();
  });
});

describe('the index', () => {
  const words = 'apple brick cloud Delta ember not today new 1 https://example.com/a'.split(' ');
  const text = fc
    .tuple(fc.constantFrom('', 'Tip 1: ', 'Tip 2: '), fc.shuffledSubarray(words, { minLength: 2 }))
    .map(([label, chosen]) => label + chosen.join(' '));

  test('gives what comparing with each of the newest entries gives', async () => {
    let found = 0;
    await fc.assert(
      fc.property(
        fc.array(text, { maxLength: 40, size: 'max' }),
        fc.integer({ min: 1, max: 15 }),
        (texts, capacity) => {
          const index = new RehashIndex(capacity);
          for (const [at, later] of texts.entries()) {
            const expected = texts.findLastIndex(
              (earlier, place) => place < at && place >= at - capacity && compareTexts(earlier, later).rehash,
            );
            expect(index.repeated(fingerprintOf({ text: later }), any) ?? -1).toBe(expected);
            if (expected >= 0) found++;
            index.add(fingerprintOf({ text: later }), at);
          }
        },
      ),
      { seed: 2, numRuns: 150 },
    );
    expect(found).toBeGreaterThan(100);
  });

  test("learns a channel's frame, and then mentions only a likeness beyond it", () => {
    const index = new RehashIndex(100);
    const tip = (words) =>
      fingerprintOf({ text: `Kitchen wisdom from our chefs: ${words} https://example.com` });
    const dishes = [
      'rest steak',
      'salt pasta',
      'chill dough',
      'toast nuts',
      'rinse rice',
      'warm plates',
      'dry herbs',
      'sift flour',
      'soak dried beans overnight',
      'oil pans',
      'soak black beans overnight',
    ];
    const mentions = dishes.map((dish) => {
      const found = index.resembled(tip(dish), any);
      index.add(tip(dish), dish);
      return found?.value;
    });
    expect([mentions[1], ...mentions.slice(-4)]).toEqual([
      'rest steak',
      undefined,
      undefined,
      undefined,
      'soak dried beans overnight',
    ]);
  });
});

test('a word that has the hash of a link is not taken for that link', () => {
  const [word, link] = [{ text: 'code2666' }, { text: 'Minutes https://example.com/15424' }];
  expect(sketchOf(word).terms).toContain(sketchOf(link).links[0]);
  const index = new RehashIndex(10);
  index.add(fingerprintOf(word), 'word');
  expect(index.resembled(fingerprintOf(link), any)).toBeUndefined();
});
