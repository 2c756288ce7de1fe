import * as fc from 'fast-check';
import { countGraphemes } from 'unicode-segmenter/grapheme';
import { describe, expect, test } from 'vitest';
import { fitsInPost, postLength, richText } from '../../src/destinations/bluesky/rich-text.ts';
import { findBareLinks } from '../../src/domain/text/bare-links.ts';
import { findLinks } from '../../src/domain/text/links.ts';

const FAMILY = '👨‍👩‍👧‍👦';
const segmenter = new Intl.Segmenter('en');
const graphemesIn = (text) => [...segmenter.segment(text)].length;
const shown = (text, span) => Buffer.from(text).subarray(span.byteStart, span.byteEnd).toString();
const found = (text, kind, field) =>
  richText(text).spans.flatMap((span) => (span.kind === kind ? [span[field]] : []));

describe('links', () => {
  const page = 'https://blog.test/notes';

  test.each([
    `New: ${page}.`,
    `Seen ${page}?!`,
    `${page}, and more`,
    `${page}… and more`,
    `(from ${page})`,
    `[notes](${page})`,
    `<${page}>`,
    `"${page}"`,
    `'${page}','more'`,
    `“${page}”`,
    `**${page}**`,
    `🚀${page}`,
    `詳細は${page}をどうぞ`,
    `【${page}】`,
    `${page}、続き`,
    `${page}\u3000続き`,
    `${page}\u200bmore`,
    `${page}\ufeffmore`,
    ...[
      "'dan",
      '’ye',
      "'s",
      '에서',
      '에서는',
      '을',
      '، ثم',
      '؟',
      '।',
      '።',
      '🎉🎉',
      '🇫🇷',
      '1️⃣',
      '→next',
      '♪',
      '★',
      '✓',
    ].map((suffix) => page + suffix),
  ])('%j links to the page and no further', (text) => {
    const start = text.indexOf(page);
    expect(findLinks(text)).toEqual([{ start, end: start + page.length, url: page }]);
  });

  test.each([
    'https://wiki.test/Mercury_(planet)',
    "https://wiki.test/Moore's_law",
    'https://wiki.test/大阪の歴史',
    'https://wiki.test/NHK放送',
    'https://wiki.test/wiki/JR東日本',
    'https://wiki.test/LG전자',
    "https://wiki.test/Xi'an",
    "https://food.test/McDonald's",
    'https://wiki.test/Bose–Einstein',
    'https://wiki.test/wiki/🙂',
    'https://www.abc日本.test/x',
    'https://пример.рф',
    'https://shop.xn--p1ai',
    'https://www.my-shop.рф',
    'https://www.my-bücher.test',
    'https://blog.test?page=2',
    'https://blog.test/a;v=1,2?to=https://b.test',
    'https://wiki.test/佐々木・代々木',
    'https://shop.test/?ids[]=1&q="tea"',
    'https://video.test/watch?v=ab-_',
    'https://archive.test/2020/https://blog.test/notes',
    'http://[::1]:8080/x',
    'HTTPS://BLOG.TEST',
  ])('%s is kept whole', (url) => {
    expect(found(`(at ${url}).`, 'link', 'url')).toEqual([url]);
  });

  test.each([
    "'dan",
    '’da',
    '에서',
    '에서/참고',
    'です',
    'で、/a',
    '网站',
    'ได้',
    '،',
    '।',
    '🎉',
    ',and',
    '-Seite',
    ':ssa',
    '?',
    '...',
  ])('a host ends before %j', (suffix) =>
    expect(found(`https://blog.test${suffix}`, 'link', 'url')).toEqual(['https://blog.test']),
  );

  test.each([';', ',', '|'])('two links joined by %j are two', (mark) => {
    const urls = ['https://a.test', page, 'https://b.test/'];
    expect(found(urls.join(mark), 'link', 'url')).toEqual(urls);
  });

  test.each([
    [
      'See www.blog.test/shop, example.org or bit.ly/3xYz.',
      ['www.blog.test/shop', 'example.org', 'bit.ly/3xYz'],
    ],
    ['Shop.com/tea or WWW.SHOP.DE, not Amazon.com', ['Shop.com/tea', 'WWW.SHOP.DE']],
    ['README.md, Node.js/Deno, ASP.NET, me@example.org, @me.example.com and 3.5/5', []],
    ['New on example.org: https://www.example.org/?from=example.com', []],
  ])('the addresses without a scheme in %j', (text, addresses) => {
    expect(findBareLinks(text)).toEqual(addresses);
  });

  test.each([
    'edit README.md and main.rs',
    'www.blog.test/notes',
    'ftp://blog.test/notes',
    'starts with https:// or http://.',
    'https:///notes',
    'https://blog.test:port/',
  ])('%j has no link', (text) => {
    expect(findLinks(text)).toEqual([]);
  });
});

test.each([
  ['#release day, #v2!', ['release', 'v2']],
  ['(#über) #Node.js. #a11y-tips', ['über', 'Node.js', 'a11y-tips']],
  ['公開。＃新機能、#お知らせ', ['新機能', 'お知らせ']],
  ['F# is #2, see #3.1 and &#39;', []],
  ['press #️⃣ or #⃣now', []],
  [`#${'x'.repeat(64)} #${'y'.repeat(65)}`, ['x'.repeat(64)]],
  [`#${FAMILY.repeat(25)} #${FAMILY.repeat(26)}`, [FAMILY.repeat(25)]],
  ['https://blog.test/(#part) #real', ['real']],
  [
    "#l’été #aujourd'hui #col·legi #R&D #п'ять #צה״ל",
    ['l’été', "aujourd'hui", 'col·legi', 'R&D', "п'ять", 'צה״ל'],
  ],
  ["#Cleveland's, #AT&T’s, '#tea' & #cake&", ['Cleveland', 'AT&T', 'tea', 'cake']],
  ['$AAPL, ($brk) $F. But $100, US$ABC, $TOOLONG and $x=1', ['$AAPL', '$BRK', '$F']],
  ['#告知https://blog.test/', ['告知']],
])('the tags of %j', (text, tags) => {
  expect(found(text, 'tag', 'tag')).toEqual(tags);
});

test.each([
  ['Thanks, @Ada.Blog.test.', ['ada.blog.test']],
  ["(@ada.test) and @bo-b.test's", ['ada.test', 'bo-b.test']],
  ['これは@ada.testさん', ['ada.test']],
  ['write to ada@blog.test or josé@blog.test', []],
  ['@ada, @ada.b@social.test, @1.5 and @ada.tést', []],
  ['https://social.test/?to=(@ada.test)', []],
])('the mentions of %j', (text, handles) => {
  expect(found(text, 'mention', 'handle')).toEqual(handles);
});

test('offsets count UTF-8 bytes', () => {
  expect(richText('é🚀 #茶 @a.test https://b.test').spans).toEqual([
    { kind: 'tag', tag: '茶', byteStart: 7, byteEnd: 11 },
    { kind: 'mention', handle: 'a.test', byteStart: 12, byteEnd: 19 },
    { kind: 'link', url: 'https://b.test', byteStart: 20, byteEnd: 34 },
  ]);
});

describe('length', () => {
  const url = `https://blog.test/${'p'.repeat(42)}`;
  const after = (letters, rest) => `${'a'.repeat(letters)} ${rest}`;

  test('300 graphemes and 3,000 bytes fit, and one more of either does not', () => {
    expect(['a'.repeat(300), 'e\u0301'.repeat(300), FAMILY.repeat(120)].every(fitsInPost)).toBe(true);
    expect(['a'.repeat(301), `${FAMILY.repeat(120)}a`].some(fitsInPost)).toBe(false);
    expect(postLength(FAMILY.repeat(121))).toEqual({ graphemes: 121, bytes: 3025 });
  });

  test('a post that just fits is not altered, and one letter more costs only the scheme', () => {
    expect(richText(after(239, url)).text).toBe(after(239, url));
    expect(richText(after(240, url)).text).toBe(after(240, url.replace('https://', '')));
  });

  test('a link is shown only as much shorter as it must be, and still leads to the whole address', () => {
    expect(richText(after(270, url))).toEqual({
      text: after(270, `blog.test/${'p'.repeat(18)}…`),
      spans: [{ kind: 'link', url, byteStart: 271, byteEnd: 302 }],
    });
  });

  test('the longest link gives way first', () => {
    const { text } = richText(after(250, `https://b.test/x ${url}`));
    expect(text).toBe(after(250, `https://b.test/x blog.test/${'p'.repeat(21)}…`));
  });

  test('a link is shortened for bytes too', () => {
    expect(postLength(`${FAMILY.repeat(119)} ${url}`).bytes).toBe(3000);
  });

  test('a host is never cut, so a post with no room for it does not fit', () => {
    expect(richText(after(288, url)).text).toBe(after(288, 'blog.test/…'));
    expect(fitsInPost(after(289, url))).toBe(false);
    expect(postLength(after(289, url)).graphemes).toBe(301);
  });

  test.each([
    ['flags', '🇯🇵'.repeat(12_500), 12_500],
    ['one grapheme', `e${'\u0301'.repeat(50_000)}`, 1],
    ['bare schemes', 'http:// '.repeat(12_500), 100_000],
    ['open brackets', `http://a.test/${'('.repeat(100_000)}`, 100_007],
    ['a mention', `@${'a.'.repeat(50_000)}`, 100_001],
  ])('100 KB of %s is measured exactly', (_name, text, graphemes) => {
    expect(postLength(text).graphemes).toBe(graphemes);
    expect(richText(text).spans.every((span) => span.kind === 'link')).toBe(true);
  });
});

describe('any text', () => {
  const fragment = fc.oneof(
    fc.constantFrom(...' \n#@.()"\'。のé東', '\r\n', '\u0301', '\u200d', '\ufe0f', '🇯', '👍🏽', FAMILY),
    fc.constantFrom('https://', ' https://blog.test/', ' #tag', ' @ada.test', 'word'.repeat(8)),
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  const texts = fc.array(fragment, { maxLength: 160, size: 'max' }).map((parts) => parts.join(''));
  const check = (predicate) => fc.assert(fc.property(texts, predicate), { seed: 2027, numRuns: 500 });

  test('is measured as it is sent, and altered only if it must be', async () => {
    await check((written) => {
      const { text } = richText(written);
      const length = { graphemes: graphemesIn(text), bytes: Buffer.byteLength(text) };
      expect(countGraphemes(written)).toBe(graphemesIn(written));
      expect(postLength(written)).toEqual(length);
      expect(fitsInPost(written)).toBe(length.graphemes <= 300 && length.bytes <= 3000);
      if (graphemesIn(written) <= 300 && Buffer.byteLength(written) <= 3000) expect(text).toBe(written);
    });
  });

  test('has spans that are in order, cover what they name, and keep every link whole', async () => {
    await check((written) => {
      const { text, spans } = richText(written);
      expect(found(written, 'link', 'url')).toEqual(findLinks(written).map((link) => link.url));
      spans.forEach((span, index) => {
        const label = shown(text, span);
        expect(span.byteStart).toBeGreaterThanOrEqual(spans[index - 1]?.byteEnd ?? 0);
        if (span.kind === 'tag') expect(label.slice(1)).toBe(span.tag);
        if (span.kind === 'mention') expect(label.toLowerCase()).toBe(`@${span.handle}`);
        if (span.kind === 'link') {
          expect(span.url).toMatch(/^https?:\/\/[^\s/]\S*$/);
          expect(span.url).toContain(label.replace(/…$/, ''));
        }
      });
    });
  });
});
