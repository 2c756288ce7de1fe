import { setImmediate } from 'node:timers/promises';
import { inspect } from 'node:util';
import { expect, test, vi } from 'vitest';
import { Engine } from '../../src/hosts/local/engine.ts';
import { transact } from '../../src/runtime/work.ts';
import { HUSH, openNotifiers } from '../support/notifiers.ts';
import { monday } from '../support/posting.ts';
import { HANG } from '../support/receiver.ts';
import { openWorld } from '../support/world.ts';

/** With no cadence, the only notices are those that the test announces. */
async function open(types, options = { slots: [] }) {
  const notifiers = await openNotifiers(...types);
  const world = await openWorld('sqlite', {
    ...options,
    env: notifiers.env,
    settings: { notify: notifiers.notify },
  });
  const announce = (message, kind = 'breach') =>
    transact(world.runtime, async (work) =>
      work.announce({ kind, at: work.now(), channel: 'posts', message, advice: 'Run `slotline queue`.' }),
    );
  function takeErrors() {
    const errors = world.errors.splice(0);
    expect(inspect(errors, { depth: 9 })).not.toContain(HUSH);
    return errors.map(({ message, cause }) => `${message} ${cause.message}`);
  }
  return { ...notifiers, world, announce, takeErrors };
}

const messages = (service) => service.bodies().map(({ message }) => message);

test("a user's text stays text in every service, and is cut to fit with the advice kept", async () => {
  const { world, announce, slack, discord, ntfy, telegram } = await open([
    'slack',
    'discord',
    'ntfy',
    'telegram',
  ]);
  await announce(`<!channel> & @everyone \`\`\` [x](y)\r\nClick: z\u001b ${'語😀'.repeat(2000)}`);
  await world.wakeAt(monday('08:01'));

  const [{ text, ...slackOptions }] = slack.bodies();
  expect(text).toMatch(/^Slotline: slot breached posts\n&lt;!channel&gt; &amp; [^<>]+$/);
  expect(slackOptions).toMatchObject({ mrkdwn: false, link_names: false });

  const [{ content, allowed_mentions }] = discord.bodies();
  expect([content, allowed_mentions]).toEqual([expect.stringMatching(/^```\n[^`]+\n```$/), { parse: [] }]);

  const [{ headers, body }] = ntfy.requests;
  expect([headers.title, headers.click]).toEqual(['Slotline: slot breached posts', undefined]);
  expect(body).toContain('[x](y) Click: z\ufffd');

  const [sent] = telegram.bodies();
  expect(telegram.requests[0].url.pathname).toBe(`/bot12:${HUSH}/sendMessage`);
  expect(sent).toEqual({
    chat_id: '-100',
    text: expect.any(String),
    link_preview_options: { is_disabled: true },
  });

  for (const [each, limit] of [
    [text, 3000],
    [content, 2000],
    [body, 4096],
    [sent.text, 4096],
  ]) {
    expect(each.length).toBeLessThanOrEqual(limit);
    expect(each).toMatch(/[語😀]…\nRun .slotline queue/u);
  }
  expect(Buffer.byteLength(body)).toBeLessThan(4096);
});

test('a notifier takes only its kinds, and a login in its address becomes a header', async () => {
  const { world, announce, ntfy, env } = await open(['ntfy']);
  world.runtime.settings.notify[0].kinds = ['digest'];
  env.NTFY = env.NTFY.replace('//', '//:tk_1@');
  await announce('No');
  await announce('Yes', 'digest');
  await world.wakeAt(monday('08:01'));
  expect(ntfy.requests).toMatchObject([
    { body: expect.stringMatching(/^Yes/), headers: { authorization: `Basic ${btoa(':tk_1')}` } },
  ]);
});

test('one that fails is tried again in order, and the others hear nothing twice', async () => {
  const { world, announce, takeErrors, webhook, slack } = await open(['webhook', 'slack']);
  webhook.faults.push(
    () => [500, { error: HUSH }],
    () => undefined,
  );
  for (const [time, message] of [
    ['08:01', 'One'],
    ['08:01:30', 'Two'],
    ['08:02', 'Three'],
  ]) {
    world.clock.set(monday(time));
    await announce(message);
    await world.wakeAt(monday(time));
  }
  for (const time of ['08:03:59', '08:04', '09:00']) await world.wakeAt(monday(time));

  expect(messages(webhook)).toEqual(['One', 'One', 'One', 'Two', 'Three']);
  expect(new Set(webhook.bodies().map(({ id }) => id)).size).toBe(3);
  expect(slack.requests).toHaveLength(3);
  expect(takeErrors()).toEqual([
    expect.stringContaining('answered 500'),
    expect.stringContaining('did not answer'),
  ]);
});

test.each([
  ['slack', [429, {}, { 'retry-after': '600' }]],
  ['discord', [429, { retry_after: 599.5 }]],
  ['telegram', [429, { ok: false, parameters: { retry_after: 600 } }]],
])('%s is left alone for as long as it asks', async (type, answer) => {
  const { world, announce, takeErrors, [type]: service } = await open([type]);
  service.faults.push(() => answer);
  await announce('One');
  for (const time of ['08:00', '08:09:59']) await world.wakeAt(monday(time));
  expect([service.requests.length, takeErrors().length]).toEqual([1, 1]);
  await world.wakeAt(monday('08:10'));
  expect(service.requests).toHaveLength(2);
});

test('a message that is always refused is dropped, and lets the next one through', async () => {
  const { world, announce, takeErrors, webhook } = await open(['webhook']);
  webhook.faults.push(...Array(5).fill(() => [400]));
  await announce('Bad');
  await announce('Good', 'digest');
  for (const hour of [10, 11, 12, 13, 14, 15]) await world.wakeAt(monday(`${hour}:00`));
  expect(messages(webhook)).toEqual([...Array(5).fill('Bad'), 'Good']);
  expect(takeErrors().at(-1)).toContain('It is dropped.');
});

test('the messages for a broken notifier are dropped after three days', async () => {
  const { world, announce, takeErrors, webhook, env } = await open(['webhook']);
  const address = env.WEBHOOK;
  env.WEBHOOK = `${HUSH} is no address`;
  await announce('Old');
  await world.wakeAt('2027-01-06T08:00:00Z');
  await announce('Recent');
  env.WEBHOOK = address;
  await world.wakeAt('2027-01-07T08:01:00Z');
  expect(messages(webhook)).toEqual(['Recent']);
  expect(takeErrors()).toEqual([expect.stringContaining('https://'), expect.stringContaining('Dropped 1 ')]);
});

test('two engines send a warning once between them', async () => {
  const { world, announce, webhook } = await open(['webhook']);
  await announce('One');
  await Promise.all([1, 2].map(() => new Engine(() => world.runtime, world.executions).runDue()));
  expect(messages(webhook)).toEqual(['One']);
});

test('while one notifier hangs, the post goes out on the second and the other notifier is served', async () => {
  const { world, takeErrors, webhook, slack } = await open(['webhook', 'slack'], { now: monday('08:59:50') });
  webhook.fault = () => HANG;
  await world.import(['a']);
  const { sleepUntil } = world.clock;
  // Time stands still until the request hangs, and stops again soon after the slot.
  world.clock.sleepUntil = async (time) => {
    await setImmediate();
    if (webhook.requests.length > 0 && time < Date.parse(monday('09:00:02'))) await sleepUntil(time);
  };
  const stop = new AbortController();
  const running = new Engine(() => world.runtime, world.executions).run(stop.signal);
  await vi.waitFor(() => expect([world.files(), slack.requests.length]).toEqual([['a.md'], 1]), 8000);
  expect(takeErrors()).toEqual([]);

  stop.abort();
  await webhook.close();
  await running;
  expect((await world.report()).latenessMs.max).toBe(0);
  expect(takeErrors()).toHaveLength(1);
});

test('a message that Discord fails to save is sent again', async () => {
  const { world, announce, discord, takeErrors } = await open(['discord']);
  // It answers before it saves, unless it is asked to wait.
  discord.faults.push(() => (discord.requests[0].url.searchParams.get('wait') === 'true' ? [500] : [204]));
  await announce('Lost?');
  await world.runUntil(monday('08:05'));
  expect([discord.requests.length, takeErrors()]).toEqual([2, [expect.stringContaining('500')]]);
});

test('a Telegram group that has become a supergroup has its new number shown, and loses no message', async () => {
  const { world, announce, telegram, takeErrors } = await open(['telegram']);
  telegram.fault = () => [400, { ok: false, parameters: { migrate_to_chat_id: -1001234567890 } }];
  await announce('Kept');
  await world.runUntil(monday('10:00'));
  expect(takeErrors().at(-1)).toContain('Set its `chat` to -1001234567890.');

  telegram.fault = undefined;
  const refused = telegram.requests.length;
  await world.runUntil(monday('12:00'));
  expect(telegram.bodies().slice(refused)).toMatchObject([{ text: expect.stringContaining('Kept') }]);
});
