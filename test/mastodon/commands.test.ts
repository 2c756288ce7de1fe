import { execFileSync, spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { startMastodon } from '../../dev/sandbox/mastodon/server.ts';
import { openCli } from '../support/cli.ts';
import { standIn } from './stage.ts';

function cliFor({ url, token }, more = {}) {
  const destination = { type: 'mastodon', service: `${url}/@slotline`, ...more };
  const settings = { channels: { toots: { timezone: 'UTC', slots: ['09:00'], langs: ['en'], destination } } };
  return openCli({ 'slotline.yaml': JSON.stringify(settings) }, { MASTODON_TOKEN: token });
}

const loginCheck = ({ checks }) => checks.find(({ check }) => check === 'login');

test('login names the account and learns its limits, which then hold with the server gone', async () => {
  const { state, close } = await startMastodon('GoToSocial');
  const { slotline, json } = cliFor({ url: state.origin, token: state.token });
  const { stdout } = await slotline('login');
  await close();
  expect(stdout).toMatch(/@slotline on 127\.0\.0\.1.*A post may have 5,000 characters/s);
  expect(await json('add', 'a'.repeat(4000))).toMatchObject({ ok: true, added: 1 });
});

test.each([
  [['read', 'write:statuses'], 'lacks write:media'],
  [['profile', 'write'], 'answered 403'],
])('the doctor finds that a token with %s will not do', async (scopes, words) => {
  const server = await standIn('4.6');
  const { json } = cliFor(server);
  expect(loginCheck(await json('doctor'))).toMatchObject({
    status: 'ok',
    message: expect.stringContaining('500 characters'),
  });
  server.state.scopes = scopes;
  expect(loginCheck(await json('doctor'))).toMatchObject({
    status: 'fail',
    message: expect.stringContaining(words),
  });
});

test('a preview shows each post and sends nothing, and post-now sends the thread', async () => {
  const server = await standIn('4.7.2');
  const { slotline, json } = cliFor(server, { visibility: 'unlisted' });
  const row = JSON.stringify({ text: 'One', thread: ['Two'], content_warning: 'Numbers' });
  expect((await slotline('preview', '--row', row)).stdout).toMatch(
    /\[1\/2\]\s+One\s+spoiler\W+Numbers.*visibility\W+unlisted\s+language\W+en.*\[2\/2\]\s+Two/s,
  );
  expect(server.state.statuses).toEqual([]);
  expect((await json('post-now', '--row', row, '--session', 's')).slot.state).toBe('published');
  expect(server.state.statuses).toMatchObject([
    { text: 'One', spoiler: 'Numbers' },
    { text: 'Two', visibility: 'unlisted' },
  ]);
});

test('a token pasted in place of its variable is refused, and not repeated', async () => {
  const pasted = 'ZA_Yj3aBD8U8Cm7lKUp_lm9O9BmDgdhHzDeqsY8tlL0';
  const { stderr } = await cliFor({ url: 'http://127.0.0.1:1' }, { tokenEnv: pasted }).slotline('queue');
  expect(stderr).toContain('not the token itself');
  expect(stderr).not.toContain(pasted);
});

test('test:mastodon refuses what is not plainly loopback, before it loads any test', () => {
  // It leads nowhere but this machine, in a spelling that is not taken for loopback.
  const env = { MASTODON_URL: 'http://[::ffff:127.0.0.1]:1', MASTODON_TOKEN: 'x' };
  const { status, stderr } = spawnSync(process.execPath, ['dev/mastodon-test/main.ts', '^no such test$'], {
    env,
    encoding: 'utf8',
  });
  expect([status, stderr]).toEqual([2, expect.stringContaining('--real-server')]);
});

test('of what is shipped, only its own folder and the lists of kinds name it', () => {
  const places = ['src', 'console', 'infra', 'functions', ':!src/destinations/mastodon'];
  expect(execFileSync('git', ['grep', '-il', 'mastodon', '--', ...places], { encoding: 'utf8' })).toBe(
    'src/destinations/kinds.ts\nsrc/destinations/video-kinds.ts\n',
  );
});
