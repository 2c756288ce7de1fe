import { Readable } from 'node:stream';
import { expect, onTestFinished, test } from 'vitest';
import { serveFeedSite } from '../../dev/sandbox/feed-site.ts';
import { DAY, HOUR, MINUTE } from '../../src/domain/time.ts';
import { connect } from '../mcp/agent.ts';
import { openCli, TOKYO } from '../support/cli.ts';
import { headline, openFeedWorld } from '../support/feeds.ts';

const ALLOWED = 'network: { allowHosts: [127.0.0.1] }\n';

/** The command line, beside a site on loopback that has a stale entry and a fresh one. */
async function openDesk(settings = ({ url }) => `${ALLOWED}feeds: [{ url: "${url}" }]`) {
  const site = await serveFeedSite();
  onTestFinished(site.close);
  const cli = openCli({ 'slotline.yaml': TOKYO + settings(site) });
  const publish = (slug, age = HOUR) =>
    site.publish({ slug, title: headline(slug), at: cli.clock.now() - age });
  publish('stale', 30 * DAY);
  publish('fresh');
  const checkOfFeed = async () => (await cli.json('doctor')).checks.find(({ check }) => check === 'feeds');
  return { ...cli, site, publish, checkOfFeed };
}

test('`run --once` reads the feeds that are due, `feeds --read` reads them now, and both ask only for changes', async () => {
  const { json, slotline, site, clock, publish, checkOfFeed } = await openDesk();
  expect((await json('feeds')).feeds).toMatchObject([{ url: site.url, lastReadAt: null, error: null }]);
  await json('run', '--once');
  await json('run', '--once');
  clock.set(clock.now() + 15 * MINUTE);
  await json('run', '--once');
  publish('new');
  expect((await slotline('feeds', '--read')).stdout).toMatch(
    /Last read Mon 2027-01-04 08:15.*1 added, 0 left out.*09:00/s,
  );
  expect(site.requests).toEqual([
    ['/feed.xml', 200],
    ['/feed.xml', 304],
    ['/feed.xml', 200],
    ['/posts/new', 200],
  ]);
  expect(await checkOfFeed()).toMatchObject({ status: 'ok' });
  clock.set(clock.now() + HOUR);
  expect(await checkOfFeed()).toMatchObject({ status: 'warn', message: expect.stringContaining('overdue') });
});

test('a page given as a feed is answered with the feed that it advertises', async () => {
  const { json, site, checkOfFeed } = await openDesk(
    ({ origin }) => `${ALLOWED}feeds: [{ url: "${origin}/?key=hush" }]`,
  );
  const message = expect.stringContaining(
    `a web page, not a feed. Give the feed that it advertises: ${site.url}`,
  );
  expect(await checkOfFeed()).toMatchObject({ status: 'warn', message });
  const { feeds, warnings } = await json('feeds', '--read');
  expect(feeds).toMatchObject([{ error: message }]);
  expect(await checkOfFeed()).toMatchObject({ status: 'warn', message });
  expect(JSON.stringify(warnings)).not.toContain('hush');
  expect((await json('import', site.origin, '--as-new')).problems).toMatchObject([
    { code: 'page_as_feed', message },
  ]);
});

test("a feed's password is kept from an agent", async () => {
  const world = await openFeedWorld('sqlite', { feed: { url: 'https://example.com/feed?key=hush' } });
  const { said } = await (await connect(world)).call('feeds');
  expect(said).toContain('https://example.com/feed?withheld=');
  expect(said).not.toContain('hush');
});

test('a private address is not fetched unless the settings allow it', async () => {
  const { json, site } = await openDesk(({ url }) => `feeds: [{ url: "${url}" }]`);
  expect((await json('feeds', '--read')).feeds[0].error).toContain('network.allowHosts');
  expect((await json('import', site.url, '--as-new')).problems[0].message).toContain('network.allowHosts');
  expect(site.requests).toEqual([]);
});

test('a feed is imported as history, from its address, a file or a pipe, and the gates then know it', async () => {
  const { json, site, write, terminal } = await openDesk(() => ALLOWED);
  expect((await json('import', site.url)).problems).toMatchObject([{ code: 'maybe_published' }]);
  expect((await json('import', site.url, '--as-history')).items).toMatchObject([
    { state: 'published', publishedAt: '2027-01-03T22:00:00Z' },
    { state: 'published', publishedAt: '2026-12-04T23:00:00Z' },
  ]);
  write('saved', site.xml());
  expect(await json('import', 'saved', '--as-history')).toMatchObject({ added: 0, skipped: 2 });
  terminal.stdin = Readable.from([site.xml()]);
  expect(await json('import', '-', '--as-new')).toMatchObject({ added: 0, skipped: 2 });
  const again = await json('add', `${headline('fresh')} ${site.linkOf({ slug: 'fresh' })}`);
  expect(again.problems).toMatchObject([{ check: 'duplicate' }]);
});

test('a feed that is imported as new queues its fresh entries, in its own template, and names the rest', async () => {
  const { json, site } = await openDesk(
    ({ url }) => `${ALLOWED}feeds: [{ url: "${url}", template: "New: {link}" }]`,
  );
  expect(await json('import', site.url, '--as-new')).toMatchObject({
    items: [{ state: 'queued', text: `New: ${site.linkOf({ slug: 'fresh' })}` }],
    left: [{ title: headline('stale'), code: 'stale' }],
    warnings: [{ code: 'entries_left' }],
  });
});

test.each([
  ['url: site.example/feed', /feeds.*url.*https:\/\//],
  ['url: "https://a.example/f", channels: [post]', /no channel called "post". Choose from: posts/],
  ['url: "https://a.example/f", template: "{title}"', /Put \{link\} in/],
  ['url: "https://a.example/f", template: "{tilte} {link}"', /\{tilte\} stands for nothing/],
  ['url: "https://a.example/f", template: "{link}{title}"', /Put a space/],
  ['url: "https://a.example/f", every: 5s', /from 1m to 7d/],
  ['url: "https://a.example/f" }, { url: "https://a.example/f"', /listed twice/],
])('the settings refuse { %s }', async (feed, message) => {
  const { slotline } = openCli({ 'slotline.yaml': `${TOKYO}feeds: [{ ${feed} }]` });
  expect(await slotline('feeds')).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
});
