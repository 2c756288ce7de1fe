import { expect, test } from 'vitest';
import { instant } from '../support/clock.ts';
import { HANG, loseReply, newSecret, openReceiver, worldFor } from '../support/receiver.ts';

const at = (time) => instant(`2027-01-04T${time}Z`);

async function open({ rows = ['a', 'b'], ...changes } = {}) {
  const receiver = await openReceiver();
  const world = await worldFor(receiver, changes);
  await world.import(rows);
  return { receiver, world };
}

const distinct = (list, field) => new Set(list.map((each) => each[field])).size;

test("sends what the specification's library verifies, with a key for each item", async () => {
  const { receiver, world } = await open({
    rows: [{ id: 'v1.0', title: '夏', tags: ['x'], text: '暑い' }, 'b'],
  });
  await world.runUntil(at('12:01'));
  expect(receiver.taken[0]).toEqual({
    key: expect.stringMatching(/^msg_\w+$/),
    at: at('09:00'),
    event: {
      type: 'item.published',
      timestamp: '2027-01-04T09:00:00Z',
      data: {
        id: 'v1.0',
        channel: 'posts',
        title: '夏',
        tags: ['x'],
        text: '暑い',
        fileName: 'v1.0.md',
        frontMatter: '---\ntitle: "夏"\ntags: ["x"]\n---\n',
      },
    },
  });
  expect(distinct(receiver.taken, 'key')).toBe(2);
});

test('a lost reply is sent again: the same key and body, freshly signed', async () => {
  const { receiver, world } = await open();
  receiver.faults.push(loseReply, () => [503, {}, { 'retry-after': '600' }]);
  await world.runUntil(at('09:11'));
  expect(await world.outcomes()).toEqual([['published', 'a']]);
  expect(receiver.taken.map(({ at }) => at)).toEqual([at('09:00'), at('09:10')]);
  expect([distinct(receiver.taken, 'key'), distinct(receiver.requests, 'body')]).toEqual([1, 1]);
});

test('Retry-After may be a date', async () => {
  const { receiver, world } = await open();
  receiver.faults.push(() => [429, {}, { 'retry-after': new Date(at('09:04')).toUTCString() }]);
  await world.runUntil(at('09:05'));
  expect(receiver.taken.map(({ at }) => at)).toEqual([at('09:04')]);
});

test.each([500, 502, 504, 524, 409])(
  '%i with Retry-After is waited for, and stays in doubt',
  async (status) => {
    const { receiver, world } = await open();
    receiver.fault = (land) => land() && [status, {}, { 'retry-after': '600' }];
    await world.runUntil(at('09:15'));
    expect(receiver.taken.map(({ at }) => at)).toEqual([at('09:00'), at('09:10')]);
    expect(JSON.stringify(await world.events(at('09:00')))).toContain('may have taken');
    expect(JSON.stringify(await world.events(at('09:00')))).toContain('cannot be asked');
  },
);

test('a receiver that hangs is left in doubt', async () => {
  const { receiver, world } = await open({ timeout: 20 });
  receiver.fault = () => HANG;
  await world.wakeAt(at('09:14:59'));
  await world.wakeAt(at('09:15'));
  expect(await world.outcomes()).toEqual([['unconfirmed', 'a']]);
});

test('in doubt at the deadline, it says so, frees the channel, and goes again under its key', async () => {
  const { receiver, world } = await open();
  receiver.fault = loseReply;
  await world.runUntil(at('09:16'));
  expect(await world.outcomes()).toEqual([['unconfirmed', 'a']]);
  expect(world.notices.at(-1).message).toContain(`cannot be asked whether it took ${receiver.taken[0].key}`);

  receiver.fault = undefined;
  await world.runUntil(at('12:01'));
  expect(await world.outcomes()).toEqual([
    ['breached', 'destination_down'],
    ['published', 'a'],
  ]);
  expect((await world.events(at('09:00'))).at(-1).reason).toContain('may have taken');
  expect(distinct(receiver.taken, 'key')).toBe(1);
});

test('an engine that wakes long after a lost reply does not claim that nothing arrived', async () => {
  const { receiver, world } = await open();
  receiver.fault = loseReply;
  await world.wakeAt(at('09:00'));
  await world.wakeAt(at('10:00'));
  const trail = JSON.stringify(await world.events(at('09:00')));
  expect(trail).toContain('cannot be asked');
  expect(trail).not.toMatch(/no attempt landed|Nothing went out/);
});

test('an attempt that is held up past its lease is not made', async () => {
  const { receiver, world } = await open();
  const destination = world.runtime.destination(world.runtime.settings.channels.get('posts').destination);
  const { fence } = await destination.lookUp({ content: {} });
  world.clock.set(at('08:02'));
  expect([(await destination.send({ content: {} }, {}, fence)).kind, receiver.requests]).toEqual([
    'unavailable',
    [],
  ]);
});

test.each([413, 422])('%i holds the item, and a substitute goes', async (status) => {
  const { receiver, world } = await open();
  receiver.faults.push(() => [status]);
  await world.runUntil(at('09:01'));
  expect([await world.outcomes(), (await world.item('a')).state]).toEqual([[['substituted', 'b']], 'held']);
});

const answering = (status, headers) => (receiver) => {
  receiver.fault = () => [status, { message: `Cannot POST ${receiver.target.url}` }, headers];
};
const signingWith = (WEBHOOK_SECRET) => (receiver) => Object.assign(receiver.env, { WEBHOOK_SECRET });

test.each([
  ['400', answering(400), 'destination_down'],
  ['410', answering(410), 'destination_down'],
  ['a redirect', answering(307, { location: '/moved' }), 'destination_down'],
  ['a refused connection', (receiver) => receiver.close(), 'destination_down'],
  ['a wrong secret', signingWith(newSecret()), 'login_failed'],
  ['a malformed secret', signingWith('hush'), 'login_failed'],
])('%s breaches with no doubt, no blame and no word of the address', async (_, arrange, cause) => {
  const { receiver, world } = await open();
  await arrange(receiver);
  await world.wakeAt(at('09:14:59'));
  await world.wakeAt(at('09:15'));
  expect([await world.outcomes(), (await world.item('a')).state]).toEqual([[['breached', cause]], 'queued']);
  expect(receiver.requests.filter(({ url }) => url.pathname === '/moved')).toEqual([]);
  expect(JSON.stringify([await world.events(at('09:00')), world.notices])).not.toContain('hush');
});
