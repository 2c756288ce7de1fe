import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { openCli, TOKYO } from '../support/cli.ts';
import { article, openSite, openWeb } from '../support/web.ts';

const SUBMITTED = '2027-01-03T22:00:00Z';
const PUBLISHED = '2027-01-03T20:00:00Z';

async function open() {
  const web = await openWeb();
  const story = (path, publishedAt, fields) => {
    const url = web.site.page(path, article(publishedAt));
    web.algolia.submit({ url, at: SUBMITTED, ...fields });
    return url;
  };
  return { ...web, ...openCli({ 'slotline.yaml': TOKYO + stringify(web.settings) }), story };
}

describe('news', () => {
  test('each story has its own date: a resubmission is old, and an undated page needs manual evidence', async () => {
    const { story, algolia, fxtwitter, slotline } = await open();
    const fresh = story('/fresh', PUBLISHED);
    const old = story('/old', '2019-03-05');
    const undated = story('/undated');
    const question = algolia.submit({ title: 'Ask HN: AI?', at: SUBMITTED });
    const post = fxtwitter.post(PUBLISHED);
    algolia.submit({ title: 'A remark on AI and gardens', url: post, at: SUBMITTED });

    const { stdout, stderr } = await slotline('news', 'AI', '--json');

    const { stories, count } = JSON.parse(stdout);
    expect(stories.map(({ status, fresh, source }) => [status, fresh, source])).toEqual([
      ['fresh', true, { url: fresh, publishedAt: PUBLISHED, evidence: 'hn-algolia' }],
      ['old', false, { url: old, publishedAt: '2019-03-05', evidence: 'hn-algolia' }],
      ['unverified', false, { url: undated, evidence: 'manual' }],
      ['fresh', true, { url: question, publishedAt: SUBMITTED, evidence: 'hn-algolia' }],
      ['fresh', true, { url: post, publishedAt: PUBLISHED, evidence: 'fxtwitter' }],
    ]);
    expect(stories[2]).toMatchObject({ submittedAt: SUBMITTED, why: expect.stringContaining('"manual"') });
    expect(count).toBe(5);
    expect(stderr).toContain('Pulled 5 stories');
  });

  test('only a fresh source passes intake as it stands, and its story is then covered', async () => {
    const { story, json } = await open();
    story('/fresh', PUBLISHED, { title: 'AI writes a compiler' });
    story('/old', '2019-03-05', { title: 'Neural nets and AI winters' });
    story('/undated', undefined, { title: 'Gardening with AI' });

    const checks = [];
    for (const { title, source } of (await json('news')).stories) {
      const row = { id: title.slice(0, 2), text: `${title} ${source.url}`, source };
      checks.push((await json('add', '--row', JSON.stringify(row))).problems?.[0].check);
    }

    expect(checks).toEqual([undefined, 'freshness', 'evidence']);
    expect((await json('news')).stories).toMatchObject([
      { covered: true, coveredBy: { itemId: 'AI', state: 'queued' } },
      { covered: false },
      { covered: false },
    ]);
  });

  test('one story under several addresses is listed once, and another version is another story', async () => {
    const { story, algolia, json } = await open();
    const title = 'Acme buys AI chip maker Zenith for $4 billion';
    const url = story('/wire', PUBLISHED, { title, points: 90 });
    algolia.submit({ url: `${url}?utm_source=hn`, at: SUBMITTED, title: 'A big AI deal', points: 5 });
    const paper = story('/paper', PUBLISHED, {
      title: 'AI chip maker Zenith is sold to Acme for $4 billion, filings show',
      points: 40,
    });
    story('/v1', PUBLISHED, { title: 'Quill AI editor 1.90 released', points: 3 });
    story('/v2', PUBLISHED, { title: 'Quill AI editor 1.91 released', points: 2 });

    const { stories, matching, distinct } = await json('news');

    expect([matching, distinct]).toEqual([5, 3]);
    expect(stories.map(({ also }) => also.map((other) => other.url))).toEqual([
      [paper, `${url}?utm_source=hn`],
      [],
      [],
    ]);

    const source = { url: paper, evidence: 'page-meta' };
    await json('add', '--row', JSON.stringify({ id: 'ours', text: `Worth a read ${paper}`, source }));
    expect((await json('news')).stories[0].coveredBy).toEqual({ itemId: 'ours', state: 'queued' });
  });

  test('a post about the discussion covers the article', async () => {
    const { story, json } = await open();
    story('/fresh', PUBLISHED, { title: 'AI writes a compiler' });
    const [{ discussion }] = (await json('news')).stories;
    const source = { url: discussion, evidence: 'hn-algolia' };
    await json('add', '--row', JSON.stringify({ id: 'talk', text: `Good thread ${discussion}`, source }));

    expect((await json('news')).stories).toMatchObject([{ coveredBy: { itemId: 'talk' } }]);
  });

  test.each(['article', 'discussion'])(
    'once a post on the %s is out, one on the other is its sibling',
    async (first) => {
      const { story, json, clock } = await open();
      const article = story('/fresh', PUBLISHED);
      const [{ discussion }] = (await json('news')).stories;
      const [one, other] = first === 'article' ? [article, discussion] : [discussion, article];
      const add = (words, url) =>
        json(
          'add',
          '--row',
          JSON.stringify({ text: `${words} ${url}`, source: { url, evidence: 'hn-algolia' } }),
        );
      await add('Worth a read', one);
      clock.set('2027-01-04T00:00:00Z');
      await json('run', '--once');

      expect((await add('Everyone is arguing', other)).problems).toMatchObject([
        { check: 'citation', message: expect.stringContaining('the same source') },
      ]);
    },
  );

  test("the window is the channel's freshness, and only the pages of listed stories are read", async () => {
    const { story, site, json } = await open();
    story('/few', PUBLISHED, { title: 'AI few', points: 3 });
    story('/some', PUBLISHED, { title: 'AI some', points: 10 });
    story('/most', PUBLISHED, { title: 'AI most', points: 90 });
    story('/earlier', PUBLISHED, { title: 'AI earlier', points: 500, at: '2026-12-31T22:00:00Z' });
    story('/other', PUBLISHED, { title: 'Sourdough', points: 500 });
    const titles = async (...args) => (await json(...args)).stories.map(({ title }) => title);

    expect(await json('news', 'AI', '--min-points', '10', '--limit', '1')).toMatchObject({
      pulled: 3,
      matching: 2,
      count: 1,
    });
    expect(site.requests.map(({ url }) => url.pathname)).toEqual(['/most']);
    expect(await titles('find-ai-news')).toEqual(['AI most', 'AI some', 'AI few']);
    expect(await titles('news', 'AI', 'earlier', '--hours', '100')).toEqual(['AI earlier']);
  });

  test('a story that the search by URL misses rests on its page alone', async () => {
    const { story, algolia, json } = await open();
    const url = story('/fresh', PUBLISHED);
    algolia.findsUrls = false;

    expect((await json('news')).stories[0].source).toEqual({
      url,
      publishedAt: PUBLISHED,
      evidence: 'page-meta',
    });
  });

  test('a title cannot give orders to the terminal', async () => {
    const { story, slotline } = await open();
    story('/a', PUBLISHED, { title: 'AI \x1b[2J\nwins' });

    expect((await slotline('news')).stdout).toContain('[fresh] AI \ufffd[2J wins (1 point)\n');
  });

  test('an empty pull is logged, and an outage is a failure', async () => {
    const { algolia, slotline } = await open();

    expect(await slotline('news')).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('Pulled 0 stories'),
    });
    algolia.outage = 503;
    expect(await slotline('news')).toMatchObject({ code: 3, stderr: expect.stringContaining('503') });
  });
});

describe('date', () => {
  test('a saved page is read with no settings and no request, and leaves nothing behind', async () => {
    const site = await openSite();
    const { cwd, json, slotline } = openCli({ 'saved.html': article('2019-03-05T23:30:00-08:00') });
    const args = ['date', `${site.origin}/a`, '--file', 'saved.html'];

    expect(await json(...args)).toMatchObject({
      date: '2019-03-05',
      at: '2019-03-06T07:30:00Z',
      credible: true,
    });
    expect((await slotline(...args)).stdout).toMatch(/^2019-03-05 .*, credible\..*DATE +WEIGHT +FROM/s);
    expect(readdirSync(cwd)).toEqual(['saved.html']);
    expect(site.requests).toEqual([]);
  });

  test('a private host is fetched only where the settings allow it', async () => {
    const { site, cwd, json } = await open();
    const url = site.page('/a', article('2019-03-05'));

    expect(await openCli({}).json('date', url)).toMatchObject({
      date: null,
      credible: false,
      cause: expect.stringContaining('allowHosts'),
    });
    expect(site.requests).toEqual([]);
    expect(await json('date', url)).toMatchObject({ date: '2019-03-05', credible: true });
    expect(readdirSync(cwd)).toEqual(['slotline.yaml']);
  });

  test('an undated page is an answer, but a bad address or a missing file is not', async () => {
    const { site, slotline } = await open();
    const url = site.page('/a', article());

    expect(await slotline('date', url)).toMatchObject({
      code: 0,
      stdout: expect.stringMatching(/^No date\./),
    });
    expect(await slotline('date', 'saved.html')).toMatchObject({ code: 2 });
    expect(await slotline('date', url, '--file', 'missing.html')).toMatchObject({ code: 1 });
  });
});
