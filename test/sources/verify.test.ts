import { describe, expect, test } from 'vitest';
import { HOUR } from '../../src/domain/time.ts';
import { MAX_PAGE_BYTES } from '../../src/sources/page.ts';
import { verifySource } from '../../src/sources/verify.ts';
import { instant } from '../support/clock.ts';
import { article, openWeb } from '../support/web.ts';

const NOW = instant('2027-01-04T08:00:00Z');
const TODAY = '2027-01-04T06:00:00Z';

async function open(evidence) {
  const web = await openWeb();
  const verify = (url, fields, staleBefore) =>
    verifySource({ url, evidence, ...fields }, web.settings, NOW, staleBefore);
  return { ...web, verify };
}
const dated = (time) => ({
  kind: 'dated',
  at: instant(time),
  dayOnly: !time.includes('T'),
  how: expect.any(String),
});
const unverified = (cause, facts) => ({ kind: 'unverified', cause: expect.stringMatching(cause), ...facts });
/** A cause that names a field or a remedy is also kept in parts, for each face to word. */
const naming = (part) => ({ parts: expect.arrayContaining([expect.objectContaining(part)]) });
const BY_HAND = naming({ remedy: 'date_by_hand' });

test('manual evidence is the declared date, and nothing is fetched', async () => {
  const { site, verify } = await open('manual');
  const url = site.page('/a', article('2019-03-05'));

  expect(await verify(url, { publishedAt: TODAY })).toEqual(dated(TODAY));
  expect(await verify(url, { publishedAt: '2027-01-03' })).toEqual(dated('2027-01-03'));
  expect(await verify(url)).toEqual(unverified('publishedAt', naming({ field: 'publishedAt' })));
  expect(await verify(url, { publishedAt: TODAY, evidence: undefined })).toEqual(unverified('evidence'));
  expect(site.requests).toEqual([]);
});

describe('page-meta', () => {
  test('a declared date can age a page, but never freshen it', async () => {
    const { site, verify } = await open('page-meta');
    const url = site.page('/a', article('2027-01-03T12:00:00Z'));

    expect(await verify(url)).toEqual(dated('2027-01-03T12:00:00Z'));
    expect(await verify(url, { publishedAt: TODAY })).toEqual(dated('2027-01-03T12:00:00Z'));
    expect(await verify(url, { publishedAt: '2026-12-01' })).toEqual(dated('2026-12-01'));
  });

  test('a day with no time ages from its start, whatever time the row declares', async () => {
    const { site, verify } = await open('page-meta');
    const url = site.page('/a', article('2027-01-03'));

    expect(await verify(url, { publishedAt: '2027-01-03T23:00:00Z' })).toEqual(dated('2027-01-03'));
  });

  test('a page that is undated, missing, huge or not HTML is unverified, with the cause', async () => {
    const { site, verify } = await open('page-meta');
    const pdf = (_, response) => response.writeHead(200, { 'content-type': 'application/pdf' }).end('%PDF');
    const huge = article(TODAY).padEnd(MAX_PAGE_BYTES + 1);

    expect(await verify(site.page('/a', article()), { publishedAt: TODAY })).toEqual(
      unverified('no credible date.*"manual"', BY_HAND),
    );
    expect(await verify(`${site.origin}/gone`)).toEqual(unverified('404', BY_HAND));
    expect(await verify(site.page('/huge', huge))).toEqual(unverified('larger than', BY_HAND));
    expect(await verify(site.page('/paper', pdf))).toEqual(unverified('application/pdf, not HTML', BY_HAND));
  });

  test('a weak hint can prove a page old, but never fresh', async () => {
    const { site, verify } = await open('page-meta');
    const updated = (day) =>
      article().replace('</head>', `<meta property="article:modified_time" content="${day}"></head>`);
    const [old, recent] = [
      site.page('/old', updated('2019-03-05')),
      site.page('/recent', updated('2027-01-04')),
    ];

    expect(await verify(old, {}, NOW - 72 * HOUR)).toEqual({ ...dated('2019-03-05'), atLeast: true });
    expect(await verify(old)).toEqual(unverified('weak hint dates it 2019-03-05', BY_HAND));
    expect(await verify(recent, {}, NOW - 72 * HOUR)).toEqual(unverified('no credible date', BY_HAND));
  });
});

describe('hn-algolia', () => {
  test("a story submitted today has its page's date", async () => {
    const { site, algolia, verify } = await open('hn-algolia');
    const url = site.page('/a', article('2019-03-05'));
    algolia.submit({ url, at: TODAY });

    expect(await verify(url, { publishedAt: TODAY })).toEqual(dated('2019-03-05'));
  });

  test('a page that gave itself a new date has that of its first submission, not that of a lookalike', async () => {
    const { site, algolia, verify } = await open('hn-algolia');
    const url = site.page('/a', article('2027-01-04T01:00:00Z'));
    algolia.submit({ url: `${url}/prequel`, at: '2015-01-01T00:00:00Z' });
    algolia.submit({ url: `${url}?utm_source=feed`, at: '2021-06-01T10:00:00Z' });
    algolia.submit({ url, at: TODAY });

    expect(await verify(url)).toEqual(dated('2021-06-01T10:00:00Z'));
  });

  test('a submission alone can prove an undated page old, but never fresh', async () => {
    const { site, algolia, verify } = await open('hn-algolia');
    const [old, recent] = [site.page('/old', article()), site.page('/recent', article())];
    algolia.submit({ url: old, at: '2021-06-01T10:00:00Z' });
    algolia.submit({ url: recent, at: TODAY });

    expect(await verify(old, {}, NOW - 72 * HOUR)).toEqual({
      ...dated('2021-06-01T10:00:00Z'),
      atLeast: true,
    });
    expect(await verify(recent, {}, NOW - 72 * HOUR)).toEqual(
      unverified('no credible date.*"manual"', BY_HAND),
    );
  });

  test('a discussion is its own source, unless it is about an outside link', async () => {
    const { site, algolia, verify } = await open('hn-algolia');
    const question = algolia.submit({ title: 'Ask HN: Why?', at: TODAY });
    const aboutArticle = algolia.submit({ url: site.page('/a', article('2019-03-05')), at: TODAY });

    expect(await verify(question)).toEqual(dated(TODAY));
    expect(await verify(aboutArticle)).toEqual({
      ...dated('2019-03-05'),
      article: expect.stringMatching(/\/a$/),
    });
  });

  test("today's comment is as old as its story", async () => {
    const { site, algolia, verify } = await open('hn-algolia');
    const question = algolia.submit({ title: 'Ask HN: Why?', at: '2021-06-01T10:00:00Z' });
    const aboutArticle = algolia.submit({ url: site.page('/a', article('2019-03-05')), at: TODAY });

    expect(await verify(algolia.comment(question, TODAY))).toEqual(dated('2021-06-01T10:00:00Z'));
    expect(await verify(algolia.comment(aboutArticle, TODAY))).toEqual({
      ...dated('2019-03-05'),
      article: expect.stringMatching(/\/a$/),
    });
  });

  test('a URL that was never submitted, an outage and a garbled answer are each unverified', async () => {
    const { site, algolia, verify } = await open('hn-algolia');
    const url = site.page('/a', article(TODAY));

    expect(await verify(url)).toEqual(
      unverified('no submission.*"page-meta"', { unsubmitted: true, parts: expect.any(Array) }),
    );
    algolia.outage = 503;
    expect(await verify(url)).toEqual(unverified('503'));
    algolia.outage = 200;
    expect(await verify(url)).toEqual(unverified('not in the expected form'));
  });
});

describe('fxtwitter', () => {
  test('a post has its own time, whether or not its id encodes one', async () => {
    const { fxtwitter, verify } = await open('fxtwitter');
    const modern = fxtwitter.post('2019-12-31T19:26:16Z', '1212092628029698048');

    expect(await verify(`${modern}/photo/1?s=20`, { publishedAt: TODAY })).toEqual(
      dated('2019-12-31T19:26:16Z'),
    );
    expect(await verify(fxtwitter.post('2006-03-21T20:50:14Z', '20'))).toEqual(dated('2006-03-21T20:50:14Z'));
  });

  test('a time that the id contradicts is unverified', async () => {
    const { fxtwitter, verify } = await open('fxtwitter');

    expect(await verify(fxtwitter.post(TODAY, '1212092628029698048'))).toEqual(
      unverified('id says 2019-12-31'),
    );
  });

  test('a private post is called private, and no outage', async () => {
    const { fxtwitter, verify } = await open('fxtwitter');
    fxtwitter.outage = 401;
    expect(await verify(fxtwitter.post(TODAY))).toEqual(unverified(/^The post is private(?!.*again)/));
  });

  test("a missing post, an outage and another site's page are each unverified", async () => {
    const { site, fxtwitter, verify } = await open('fxtwitter');
    const url = fxtwitter.post(TODAY);

    expect(await verify(url.replace('https://x.com', site.origin))).toEqual(unverified('address of a post'));
    expect(await verify('https://x.com/someone/status/1212092628029698048')).toEqual(unverified('404'));
    fxtwitter.outage = 500;
    expect(await verify(url)).toEqual(unverified('500'));
  });
});
