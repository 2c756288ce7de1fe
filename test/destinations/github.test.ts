import { expect, test } from 'vitest';
import { instant } from '../support/clock.ts';
import { openGithub } from '../support/github.ts';
import { loseReply, worldFor } from '../support/receiver.ts';

const at = (time) => instant(`2027-01-04T${time}Z`);

async function open({ rows = ['a', 'b'], ...changes } = {}) {
  const github = await openGithub();
  const world = await worldFor(github, changes);
  await world.import(rows);
  return { github, world };
}

test('commits the file to its branch and folder, at its time', async () => {
  const rows = [{ id: '夏 #1?', title: 'Summer', text: '暑い' }];
  const { github, world } = await open({ rows, branch: 'live/site', path: './site/posts/' });
  await world.runUntil(at('09:01'));
  expect([...github.files]).toEqual([
    ['live/site:site/posts/夏 #1?.md', '---\ntitle: "Summer"\n---\n暑い\n'],
  ]);
  expect(github.commits).toEqual([{ message: 'Publish 夏 #1?', at: at('09:00') }]);
  expect((await world.slot(at('09:00'))).uri).toContain('/me/site/blob/live/site/site/posts/');
});

test('makes the first commit of an empty repository', async () => {
  const { github, world } = await open();
  github.empty = true;
  await world.runUntil(at('09:01'));
  expect(await world.outcomes()).toEqual([['published', 'a']]);
});

test('a lost reply is read back, and not sent again', async () => {
  const { github, world } = await open({ rows: [{ id: 'a', text: 'Déjà vu' }] });
  github.faults.push(loseReply);
  await world.runUntil(at('09:01'));
  expect([await world.outcomes(), github.puts().length]).toEqual([[['published', 'a']], 1]);
});

test('a straggler that lands between the read and the retry is the one commit', async () => {
  const { github, world } = await open();
  const stragglers = [];
  github.faults.push(
    (land) => {
      stragglers.push(land);
      return [502];
    },
    (land) => stragglers[0]() && land(),
  );
  await world.runUntil(at('09:01'));
  expect([await world.outcomes(), github.commits.length]).toEqual([[['published', 'a']], 1]);
});

test.each([
  ['is there already', (github) => github.files.set('main:a.md', 'Mine')],
  [
    'arrives as we send',
    (github) => github.faults.push((land) => github.files.set('main:a.md', 'Mine') && land()),
  ],
])('another file that %s is left alone, and a substitute goes', async (_, arrange) => {
  const { github, world } = await open();
  arrange(github);
  await world.runUntil(at('09:01'));
  expect(await world.outcomes()).toEqual([['substituted', 'b']]);
  expect(await world.item('a')).toMatchObject({ state: 'held', check: 'destination' });
  expect(github.files.get('main:a.md')).toBe('Mine');
});

test('a file that push protection refuses is held', async () => {
  const { github, world } = await open();
  github.faults.push(() => [
    409,
    { message: 'Repository rule violations found\n\nSecret detected in content' },
  ]);
  await world.runUntil(at('09:01'));
  expect(await world.outcomes()).toEqual([['substituted', 'b']]);
});

const spent = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(at('09:07') / 1000) };

test.each([
  ['a race for the branch', [409, { message: 'is at 1 but expected 0' }], '09:00'],
  ['a 422 with no file behind it', [422], '09:00'],
  ['the primary rate limit', [403, { message: 'API rate limit exceeded' }, spent], '09:07'],
  ['Retry-After', [429, {}, { ...spent, 'x-ratelimit-remaining': '9', 'retry-after': '120' }], '09:02'],
  ['a secondary rate limit', [403, { message: 'You have exceeded a secondary rate limit' }], '09:01'],
])('%s is waited out, and is no fault of the item', async (_, answer, time) => {
  const { github, world } = await open();
  github.faults.push(() => answer);
  await world.runUntil(at('09:10'));
  expect(github.commits).toEqual([{ message: 'Publish a', at: at(time) }]);
});

test.each([
  ['a missing repository', { repo: 'me/other' }, {}, 'destination_down', 0],
  ['a missing branch', { branch: 'gone' }, {}, 'destination_down', 0],
  ['a bad token', {}, { GITHUB_TOKEN: 'ghp_revoked' }, 'login_failed', 0],
  ['a token of two lines', {}, { GITHUB_TOKEN: 'ghp_a\nb' }, 'login_failed', 0],
  ['no token', { tokenEnv: 'UNSET' }, {}, 'login_failed', 0],
  ['a token that may only read', { mayWrite: false }, {}, 'login_failed', 1],
])(
  '%s breaches, and the item keeps its place',
  async (_, { mayWrite = true, ...changes }, env, cause, puts) => {
    const { github, world } = await open(changes);
    Object.assign(github.env, env);
    github.mayWrite = mayWrite;
    await world.runUntil(at('09:00:00.5'));
    await world.wakeAt(at('09:15'));
    expect(await world.outcomes()).toEqual([['breached', cause]]);
    expect([(await world.item('a')).state, github.puts().length]).toEqual(['queued', puts]);
    expect(JSON.stringify(await world.events(at('09:00')))).not.toContain('ghp_');
  },
);

/** Every request stalls, the last of them just before the deadline. */
async function stalled() {
  const { github, world } = await open();
  const stragglers = [];
  github.fault = (land) => void stragglers.push(land);
  await world.wakeAt(at('09:14:59'));
  await world.runUntil(at('09:20'));
  github.fault = undefined;
  expect(await world.outcomes()).toEqual([['unconfirmed', 'a']]);
  return { github, world, stragglers };
}

test('a request in doubt at the deadline may still land, and then counts', async () => {
  const { github, world, stragglers } = await stalled();
  for (const land of stragglers) land();
  await world.runUntil(at('09:22'));
  expect([await world.outcomes(), github.commits.length]).toEqual([[['published', 'a']], 1]);
});

test('one that outlives even the wait makes no second commit', async () => {
  const { github, world, stragglers } = await stalled();
  await world.wakeAt(at('09:22'));
  expect(await world.outcomes()).toEqual([['breached', 'destination_down']]);
  stragglers[0]();
  await world.runUntil(at('12:01'));
  expect(github.commits.map(({ message }) => message)).toEqual(['Publish a', 'Publish b']);
});

test('a repository that has gone from sight settles nothing', async () => {
  const { github, world } = await stalled();
  github.outage = [404, { message: 'Not Found' }];
  await world.wakeAt(at('10:00'));
  expect(await world.outcomes()).toEqual([['unconfirmed', 'a']]);
});

test('a token that nears its expiry is reported a week ahead, once, and so is the next', async () => {
  const { github, world } = await open({ rows: ['a', 'b', 'c', 'd', 'e', 'f'] });
  const warnings = () => world.notices.filter(({ kind, repeat }) => kind === 'login_expiring' && !repeat);
  github.expiry = '2027-01-11 05:00:00 -0800';
  await world.runUntil(at('09:01'));
  expect(warnings()).toEqual([]);
  await world.runUntil(instant('2027-01-05T09:01Z'));
  expect(warnings().map(({ message }) => message)).toEqual(['The token expires at 2027-01-11T13:00:00Z.']);
  const needs = async () => (await world.needs()).needs.map(({ code }) => code);
  expect(await needs()).toContain('login_expiring');

  github.expiry = '2028-01-01 00:00:00 UTC';
  await world.runUntil(instant('2027-01-05T12:01Z'));
  expect(await needs()).not.toContain('login_expiring');
  github.expiry = '2027-01-09 00:00:00 UTC';
  await world.runUntil(instant('2027-01-06T09:01Z'));
  expect(warnings().at(1).message).toContain('2027-01-09T00:00:00Z');
});
