import { expect, test } from 'vitest';
import { rules as bluesky } from '../../src/destinations/bluesky/rules.ts';
import { rules as folder } from '../../src/destinations/folder/rules.ts';
import { postFor } from '../../src/domain/feeds/template.ts';
import { findLinks } from '../../src/domain/text/links.ts';
import { findTagsAndMentions } from '../../src/domain/text/tags-and-mentions.ts';
import { entryDate } from '../../src/sources/feeds/date.ts';
import { readDocument } from '../../src/sources/feeds/document.ts';

const read = (text, encoding = 'utf8', contentType = '') =>
  readDocument({ bytes: Buffer.from(text, encoding), url: 'https://site.example/blog/feed', contentType });
const rss = (item) => `<rss version="2.0"><channel><title>Site</title><item>${item}</item></channel></rss>`;

test.each([
  rss(`<title><![CDATA[Fish &amp; <em>chips</em>]]></title><guid>https://site.example/blog/fish</guid>
    <description>&lt;p&gt;Hot.&lt;/p&gt;&lt;script&gt;run()&lt;/script&gt;&lt;p&gt;Salted.</description>
    <category>food</category><pubDate>Mon, 04 Jan 2027 02:00:00 EST</pubDate>`),
  `<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/"
    xmlns:dc="http://purl.org/dc/elements/1.1/"><channel><title>Site</title></channel><item><title>Fish &amp; chips</title>
    <link>fish</link><description>Hot. Salted.</description><dc:subject>food</dc:subject>
    <dc:date>2027-01-04T08:00+01:00</dc:date></item></rdf:RDF>`,
  `<feed xmlns="http://www.w3.org/2005/Atom" xml:base="/"><entry xml:base="blog/"><id>1</id>
    <title type="html">Fish &amp;amp;\n chips</title><link rel="replies" href="fish/replies"/><link href="fish"/>
    <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>Hot.</p><p>Salted.</p></div></content>
    <category term="food"/><published>2027-01-04T07:00:00Z</published><updated>2027-02-01T00:00:00Z</updated></entry></feed>`,
  `\ufeff{"version": "https://jsonfeed.org/version/1.1", "items": [null, {"id": 1, "title": "Fish & chips", "url": "/blog/fish",
    "content_html": "Hot.<br>Salted.", "tags": ["food"], "date_published": "2027-01-04T07:00:00Z"}]}`,
])('each format gives the same entry (%#)', (text) => {
  expect(read(text)).toMatchObject([
    {
      title: 'Fish & chips',
      link: 'https://site.example/blog/fish',
      summary: 'Hot. Salted.',
      tags: ['food'],
      at: Date.parse('2027-01-04T07:00:00Z'),
    },
  ]);
});

test.each([
  '<title>1 < 2</title>',
  '<title>Unclosed',
  '<title>A</title><a><b></a>',
  '<title><![CDATA[A</title>',
])('an entry that holds %s costs no other', (broken) => {
  const items = ['<link>/1</link>', broken, '<link>/2</link>', '<link>/3</link>', broken];
  expect(read(rss(items.join('</item>\n<item>'))).map(({ link }) => link?.at(-1))).toEqual([
    '1',
    undefined,
    '2',
    '3',
    undefined,
  ]);
});

test('an entry that is quoted or commented out is none', () => {
  const quoting =
    '<link>/1</link><description><![CDATA[<item><link>/2</link></item>]]></description><!-- <item><link>/3</link></item> -->';
  expect(read(rss(quoting))).toMatchObject([{ link: 'https://site.example/1' }]);
});

test('a feed is read in the encoding that it, its server or its first bytes name', () => {
  const text = rss('<title>Café</title>');
  for (const entries of [
    read(`<?xml version="1.0" encoding="ISO-8859-1"?>${text}`, 'latin1'),
    read(text, 'latin1', 'text/xml; charset="windows-1252"'),
    read(`\ufeff${text}`, 'utf16le'),
  ])
    expect(entries).toMatchObject([{ title: 'Café' }]);
});

test.each([
  ['Mon, 04 Jan 27 07:00 GMT', '2027-01-04T07:00:00Z'],
  ['Sun, 04 Jul 2027 09:00:00 CEST', '2027-07-04T07:00:00Z'],
  ['Sex, 24 Set 2027 04:00:00 -0300', '2027-09-24T07:00:00Z'],
  ['Mon, Jan 4 2027 07:00:00 PM', '2027-01-04T19:00:00Z'],
  ['2027-01-04T07:00:00', '2027-01-04T07:00:00Z'],
  ['2027-01-04', '2027-01-04T00:00:00Z'],
  ['Mon, 01 Jan 0001 00:00:00 +0000', ''],
  ['Thu, 01 Jan 1970 00:00:00 +0000', ''],
  ['Episode 12', ''],
])('the date "%s" is "%s"', (written, meant) =>
  expect(entryDate(written)).toBe(Date.parse(meant) || undefined),
);

test.each([
  ['javascript:run()', undefined],
  ['https://site.example/a b', 'https://site.example/a%20b'],
  ['https://site.example/wiki/Fish_(food)', 'https://site.example/wiki/Fish_(food)'],
  ['https://site.example/and-so-on.', 'https://site.example/and-so-on%2E'],
])('the link %s is %s', (written, link) =>
  expect(read(rss(`<link>${written}</link><title>A</title>`))).toMatchObject([{ link }]),
);

const link = `https://site.example/${'long-'.repeat(30)}path`;
const post = (fields, template = '{title} {link}', rules = bluesky) =>
  postFor({ title: '', summary: '', tags: [], link, ...fields }, template, rules);

test.each(['many words here ', '長い題名', '👨‍👩‍👧‍👦'])(
  'a title of "%s" is clipped to fit, with its link whole',
  (part) => {
    const text = post({ title: part.repeat(120) });
    const { used, limit } = bluesky.limits.text.measure(text);
    expect(used).toBeLessThanOrEqual(limit);
    const longer = bluesky.limits.text.measure(part.repeat(2) + text);
    expect(longer.used).toBeGreaterThan(longer.limit);
    expect(findLinks(text)).toMatchObject([{ url: link }]);
    expect(text).toMatch(/^(((many|words|here) ?)+|[長い題名]+|(👨‍👩‍👧‍👦)+)… https/u);
  },
);

test('the summary gives way first, and then the tags', () => {
  const entry = { summary: 'More words. '.repeat(50), tags: ['open source', 'C++', '2027', 'open source'] };
  const template = '{title}\n\n{summary}\n\n{link} {tags}';
  expect(post({ ...entry, title: 'Short' }, template)).toMatch(
    /^Short\n\nMore words.*…\n\nhttps\S+ #OpenSource #C$/,
  );
  expect(post({ ...entry, title: 'Long '.repeat(80) }, template)).toMatch(/^(Long )+Long…\n\nhttps\S+$/);
  expect(post({ summary: 'A note with no title' }, template)).toBe(`A note with no title\n\n${link}`);
});

test("an entry's text stays text", () => {
  const [{ title }] = read(
    rss('<title>The &lt;dialog&gt; costs $&amp; {link}\u202e, says @ann.example.com</title>'),
  );
  const text = post({ title });
  expect(text.replace('\u2060', '')).toBe(`The <dialog> costs $& {link}, says @ann.example.com ${link}`);
  expect(findTagsAndMentions(text)).toEqual([]);
  expect(post({ title: String.raw`1 < 2 <img> \<b> [a](b) {{ x }}` }, undefined, folder)).toBe(
    `${String.raw`1 < 2 \<img> \\\<b> [a]\(b) `}{\u2060{ x }} ${link}`,
  );
});
