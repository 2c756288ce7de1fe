import { describe, expect, test } from 'vitest';
import { destinations } from '../../src/destinations/index.ts';
import { keep } from '../../src/keeper/round.ts';
import { dispatch } from '../../src/steps/dispatch.ts';
import { Transaction } from '../../src/store/engine/transaction.ts';
import { readItem } from '../../src/store/rows/items.ts';
import { instant } from '../support/clock.ts';
import { alterStore, execute, mondayTimes } from '../support/execution.ts';
import {
  ALWAYS,
  failWrites,
  INVALID_POST,
  monday,
  noticeKinds,
  openPosting,
  UNAVAILABLE,
} from '../support/posting.ts';
import { post, problemsOf, slotAt } from '../support/world.ts';

const NINE = monday('09:00');
const NOON = monday('12:00');
const DOWN = ['breached', 'destination_down'];

/** `npm test` runs these on SQLite, and `npm run test:slow` on DynamoDB. */
export function sendingOnce(store) {
  describe('a send whose result is lost', () => {
    async function expectOnePost({ world, account }) {
      await world.runUntil(monday('09:05'));
      const posts = await account.posts();
      expect(posts.map(({ value }) => value)).toMatchObject([
        { text: 'Post a', createdAt: '2027-01-04T09:00:00.000Z' },
      ]);
      expect(await world.slot(NINE)).toMatchObject({ state: 'published', itemId: 'a', uri: posts[0].uri });
      expect(await world.item('b')).toMatchObject({ state: 'queued' });
      expect(world.notices).toEqual([]);
    }

    test('the PDS commits and the socket drops', async () => {
      const scene = await openPosting(store, ['a', 'b']);
      scene.proxy.loseReply('putRecord');
      await expectOnePost(scene);
      expect(scene.proxy.count('putRecord')).toBe(1);
    });

    test('the PDS commits, and its gateway answers 504 three times', async () => {
      const scene = await openPosting(store, ['a', 'b']);
      scene.proxy.forwardThenAnswer('putRecord', { status: 504 });
      scene.proxy.before('putRecord', () => scene.proxy.answer('getRecord', { status: 504 }, { times: 2 }));
      await expectOnePost(scene);
      expect((await scene.world.events(NINE)).filter(({ reason }) => /504/.test(reason))).toHaveLength(3);
    });

    test('three sends get 504 without landing, and the fourth carries the same record', async () => {
      const scene = await openPosting(store, ['a', 'b']);
      scene.proxy.answer('putRecord', { status: 504 }, { times: 3 });
      await expectOnePost(scene);
      expect(await scene.world.slot(NINE)).toMatchObject({ sentAt: monday('09:00:01') });
    });

    test('the PDS commits and our next write fails', async () => {
      const scene = await openPosting(store, ['a', 'b']);
      let failures = 0;
      alterStore(scene.world, ({ commit }) => ({
        async commit(id, writes) {
          if (scene.proxy.count('putRecord') > 0 && failures++ === 0) throw new Error('The disk is full.');
          return commit(id, writes);
        },
      }));
      await expectOnePost(scene);
      expect((await scene.world.events(NINE)).at(-1).reason).toBe('Confirmed by reading it back.');
    });

    test('a key that already exists is never posted again, whatever its text', async () => {
      const { world, proxy, texts } = await openPosting(store, ['a', 'b']);
      await postBehindItsBack(world, 'a', 'Sent before the restore');
      await world.runUntil(monday('09:01'));

      expect(await texts()).toEqual(['Sent before the restore', 'Post b']);
      expect(proxy.count('putRecord')).toBe(2);
      expect(await world.item('a')).toMatchObject({ state: 'published', slotId: null });
      expect(await world.slot(NINE)).toMatchObject({ state: 'published', itemId: 'b', substituteCycles: 0 });
    });

    test('after a key that already exists, the reserve is still only a substitute', async () => {
      const { world } = await openPosting(store, ['a', post('spare', { reserve: true })]);
      await postBehindItsBack(world, 'a', 'Post a');
      await world.runUntil(monday('09:01'));

      expect(await world.outcomes()).toEqual([['substituted', 'spare']]);
    });
  });

  describe('an outage', () => {
    async function expectRecoveryInOrder({ world, proxy, dated }) {
      proxy.clear();
      await world.wakeAt(monday('20:00'));
      expect(await world.outcomes()).toEqual([DOWN, DOWN, DOWN]);
      expect(await dated()).toEqual([]);

      await world.runUntil('2027-01-05T18:01:00Z');
      expect(await dated()).toEqual([
        ['Post a', '2027-01-05T09:00:00Z'],
        ['Post b', '2027-01-05T12:00:00Z'],
        ['Post c', '2027-01-05T18:00:00Z'],
      ]);
    }

    /** The 09:00 slot has reached its deadline, and cannot tell whether its item went out. */
    async function unconfirmed({ landed }) {
      const scene = await openPosting(store, ['a', 'b']);
      const { world, proxy } = scene;
      if (landed) proxy.loseReply('putRecord');
      proxy.before('putRecord', () => proxy.answer('*', UNAVAILABLE, ALWAYS));
      await world.runUntil(monday('09:01'));
      expect(await world.outcomes()).toEqual([['unconfirmed', 'a']]);
      expect(noticeKinds(world)).toEqual(['unconfirmed']);
      return scene;
    }

    test('every request fails through three slots, so each is a plain breach', async () => {
      const scene = await openPosting(store, ['a', 'b', 'c']);
      scene.proxy.answer('*', UNAVAILABLE, ALWAYS);
      await scene.world.runUntil(monday('19:00'));

      expect(noticeKinds(scene.world)).toEqual(['breach', 'breach', 'breach']);
      await expectRecoveryInOrder(scene);
    });

    test('only writes fail through three slots, so one item is tied up until the keeper settles it', async () => {
      const scene = await openPosting(store, ['a', 'b', 'c']);
      const { world } = scene;
      failWrites(scene.proxy);
      await world.runUntil(monday('19:00'));

      expect(await world.outcomes()).toEqual([['unconfirmed', 'a'], DOWN, DOWN]);
      expect(noticeKinds(world)).toEqual(['unconfirmed', 'breach', 'breach']);
      expect((await world.queue()).items.map(({ state }) => state)).toEqual(['claimed', 'queued', 'queued']);
      await expectRecoveryInOrder(scene);
      expect(noticeKinds(world)).toEqual(['unconfirmed', 'breach', 'breach', 'breach']);
    });

    test('the keeper finds that an unconfirmed send had landed', async () => {
      const { world, proxy, dated } = await unconfirmed({ landed: true });
      proxy.clear();
      await keep(world.runtime);

      expect(await world.outcomes()).toEqual([['published', 'a']]);
      expect(await dated()).toEqual([['Post a', NINE]]);
    });

    test('with no keeper, the next slot settles it as absent and takes the item itself', async () => {
      const { world, proxy, dated } = await unconfirmed({ landed: false });
      proxy.clear();
      world.clock.set(monday('11:58'));
      await execute(world.runtime, slotAt(NOON));

      expect(await world.outcomes()).toEqual([DOWN, ['published', 'a']]);
      expect(await dated()).toEqual([['Post a', NOON]]);
    });

    test('a longer grace does not put off settling a slot that is already unconfirmed', async () => {
      const { world, proxy, dated } = await unconfirmed({ landed: false });
      proxy.clear();
      world.changeSettings({ grace: '6h' });
      await world.runUntil(monday('12:01'));

      expect(await dated()).toEqual([['Post a', NOON]]);
    });

    test('a send is settled where it was made, though the channel now points elsewhere', async () => {
      const { world, proxy, texts } = await unconfirmed({ landed: true });
      proxy.clear();
      world.changeSettings({ destination: { type: 'folder', path: 'out' } });
      await world.runUntil(monday('12:01'));

      expect(await texts()).toEqual(['Post a']);
      expect(world.files()).toEqual(['b.md']);
    });

    test('`resolve` as published records the post, and frees the channel', async () => {
      const { world, proxy, account, texts } = await unconfirmed({ landed: true });
      const [{ uri }] = await account.posts();
      await world.resolve({ id: slotAt(NINE), as: 'published', uri });
      expect(await world.item('a')).toMatchObject({ state: 'published', uri });

      proxy.clear();
      await world.runUntil(monday('12:01'));
      expect(await texts()).toEqual(['Post a', 'Post b']);
    });

    test('`resolve` as absent breaches the slot, and the item can be edited and goes next', async () => {
      const { world, proxy, dated } = await unconfirmed({ landed: false });
      await world.resolve({ id: slotAt(NINE), as: 'absent' });
      await expect(world.resolve({ id: slotAt(NINE), as: 'published' })).rejects.toThrow(/is breached/);
      await world.edit({ id: 'a', fields: { text: 'Second thoughts' } });

      proxy.clear();
      await world.runUntil(monday('12:01'));
      expect(await dated()).toEqual([['Second thoughts', NOON]]);
    });

    test('`resolve` as absent, when the post had landed, still makes no second one', async () => {
      const { world, proxy, dated } = await unconfirmed({ landed: true });
      await world.resolve({ id: slotAt(NINE), as: 'absent' });

      proxy.clear();
      await world.runUntil(monday('12:01'));
      expect(await dated()).toEqual([
        ['Post a', NINE],
        ['Post b', NOON],
      ]);
    });

    test('a rate limit that resets in 60 s is waited out, even by a second execution', async () => {
      const { world, proxy, dated } = await openPosting(store, ['a'], { grace: '15m' });
      const reset = String(instant(monday('09:01')) / 1000);
      proxy.answer('putRecord', { status: 429, headers: { 'ratelimit-reset': reset } });
      await world.runUntil(NINE);
      const requests = proxy.count('*');

      await world.runUntil(monday('09:00:59'));
      await dispatch(world.runtime, slotAt(NINE));
      expect(proxy.count('*')).toBe(requests);
      await world.runUntil(monday('09:02'));
      expect(await dated()).toEqual([['Post a', monday('09:01')]]);
    });

    test('no send starts once the deadline has passed, though it passed while the attempt was being stored', async () => {
      const { world, proxy } = await openPosting(store, ['a']);
      await world.runUntil(monday('08:59'));
      world.runtime.observer.transition = (_slot, { code }) => {
        if (code === 'sending') world.clock.set(monday('09:00:10'));
      };
      await world.runUntil(monday('09:01'));

      expect(proxy.count('putRecord')).toBe(0);
      expect(await world.slot(NINE)).toMatchObject({ state: 'breached' });
    });
  });

  describe('timers', () => {
    test('a lost timer is made good by the keeper, in time for the slot', async () => {
      const { world, dated } = await openPosting(store, ['a', 'b']);
      await world.executions.clear(slotAt(NINE));
      await world.wakeAt(monday('08:59'));
      await world.runUntil(monday('09:01'));

      expect(await dated()).toEqual([['Post a', NINE]]);
      expect((await world.events(NINE))[1].reason).toMatch(/^Restarted by the keeper/);
    });

    test('a timer that fires again, before the send and after it, changes nothing', async () => {
      const { world, proxy, dated } = await openPosting(store, ['a', 'b']);
      const slotId = slotAt(NINE);
      for (const time of ['08:30', '08:59', '09:00:05']) {
        await world.executions.set({ name: `${slotId}-${time}`, slotId, at: instant(monday(time)) });
      }
      await world.runUntil(monday('09:01'));

      expect(await dated()).toEqual([['Post a', NINE]]);
      expect(proxy.count('putRecord')).toBe(1);
      expect(await world.events(NINE)).toHaveLength(5);
    });

    test('two executions of one slot run side by side', async () => {
      const { world, texts } = await openPosting(store, ['a', 'b']);
      world.clock.set(monday('08:58'));
      const runs = await Promise.all([1, 2].map(() => execute(world.runtime, slotAt(NINE))));

      expect(runs.map((states) => states.at(-1))).toEqual(['published', 'published']);
      expect(await texts()).toEqual(['Post a']);
    });

    test("a second execution sends while the first one's request hangs", async () => {
      const { world, proxy, texts } = await openPosting(store, ['a', 'b']);
      const request = proxy.stall('putRecord', { client: 'waiting' });
      const first = execute(world.runtime, slotAt(NINE));
      await request.arrived;
      await execute(world.runtime, slotAt(NINE));
      await request.release();

      expect((await first).at(-1)).toBe('published');
      expect(await texts()).toEqual(['Post a']);
    });

    test("a second execution publishes between the first one's reads of the slot and of its item", async () => {
      const { world, texts } = await openPosting(store, ['a', 'b']);
      await world.runUntil(monday('08:59'));
      world.clock.set(NINE);
      const other = { ...world.runtime };
      let overtaken = null;
      alterStore(world, ({ get }) => ({
        async get(key) {
          if (key.pk === 'item#a') overtaken ??= await dispatch(other, slotAt(NINE));
          return get(key);
        },
      }));

      expect(await dispatch(world.runtime, slotAt(NINE))).toMatchObject({ next: 'published' });
      expect(overtaken).toMatchObject({ next: 'published' });
      expect(await texts()).toEqual(['Post a']);
    });
  });

  describe('logins', () => {
    test('a token that expires at the moment of sending is refreshed', async () => {
      const { world, proxy, account, dated } = await openPosting(store, ['a']);
      proxy.before('putRecord', () => account.expireAccessTokens());
      await world.runUntil(monday('09:01'));

      expect(await dated()).toEqual([['Post a', NINE]]);
      expect([proxy.count('createSession'), proxy.count('refreshSession')]).toEqual([1, 1]);
    });

    test('a crash between refreshing a token and saving it costs no login', async () => {
      const { world, proxy, account, secrets, texts } = await openPosting(store, ['a', 'b']);
      await world.runUntil(monday('11:00'));
      account.expireAccessTokens();
      // What such a crash leaves: the PDS has rotated the token, and only the old one is stored.
      const [{ refreshJwt }] = [...secrets.stored.values()].map((login) => JSON.parse(login));
      const rotated = await fetch(`${proxy.service}/xrpc/com.atproto.server.refreshSession`, {
        method: 'POST',
        headers: { authorization: `Bearer ${refreshJwt}` },
      });
      expect(await rotated.json()).toHaveProperty('refreshJwt');
      world.runtime.destination = destinations({ secrets, clock: world.clock, dir: world.dir });
      await world.runUntil(monday('12:01'));

      expect(await texts()).toEqual(['Post a', 'Post b']);
      expect([proxy.count('createSession'), proxy.count('refreshSession')]).toEqual([1, 2]);
    });

    test('200 slots in a row, through cold starts and expired tokens, go out on one login', async () => {
      const ids = Array.from({ length: 200 }, (_, n) => `item-${n}`);
      const { world, proxy, account, secrets, texts } = await openPosting(store, ids, {
        slots: mondayTimes(200, 60),
        lead: '10s',
      });
      for (const n of ids.keys()) {
        if (n % 50 === 49) account.expireAccessTokens();
        const at = instant(NINE) + n * 60_000;
        const destination = destinations({ secrets, clock: world.clock, dir: world.dir });
        world.clock.set(at - 10_000);
        await execute({ ...world.runtime, destination }, slotAt(at));
      }

      expect(await texts()).toEqual(ids.map((id) => `Post ${id}`));
      expect([proxy.count('createSession'), proxy.count('refreshSession')]).toEqual([1, 4]);
    });

    test.each([
      ['wrong', 'not-the-password', 1, /refused the password/],
      ['missing', undefined, 0, /Set BLUESKY_APP_PASSWORD/],
    ])('a %s password breaches, and is not tried again until it changes', async (_, given, tries, advice) => {
      const { world, proxy, account, secrets, dated } = await openPosting(store, ['a', 'b'], { grace: '1s' });
      secrets.passwords.BLUESKY_APP_PASSWORD = given;
      await world.runUntil(monday('12:01'));

      const failed = ['breached', 'login_failed'];
      expect(await world.outcomes()).toEqual([failed, failed]);
      expect(world.notices[0].message).toMatch(advice);
      expect(proxy.count('createSession')).toBe(tries);

      secrets.passwords.BLUESKY_APP_PASSWORD = account.password;
      await world.runUntil(monday('18:01'));
      expect(await dated()).toEqual([['Post a', monday('18:00')]]);
    });
  });

  describe('the item', () => {
    test('a link is shortened to fit and its target is whole, and text that fits is left alone', async () => {
      const url = 'https://example.com/'.padEnd(60, 'p');
      const [long, fits] = [270, 239].map((letters) => `${'x'.repeat(letters)} ${url}`);
      const { world, account } = await openPosting(store, [{ text: long }, { text: fits }]);
      await world.runUntil(monday('12:01'));

      const [shortened, whole] = (await account.posts()).map(({ value }) => value);
      expect(shortened.text).toMatch(/^x{270} example\.com\/\S{1,17}$/);
      expect(whole.text).toBe(fits);
      expect(shortened.facets).toEqual([
        {
          index: { byteStart: 271, byteEnd: Buffer.byteLength(shortened.text) },
          features: [{ $type: 'app.bsky.richtext.facet#link', uri: url }],
        },
      ]);
    });

    test('a mention of nobody is sent as plain text, beside one that resolves', async () => {
      const { world, account } = await openPosting(store, []);
      const text = `Hello @nobody.invalid and @${account.handle}`;
      await world.import([{ text }]);
      await world.runUntil(monday('09:01'));

      expect((await account.posts()).map(({ value }) => value)).toMatchObject([
        { text, facets: [{ index: { byteStart: 26 }, features: [{ did: account.did }] }] },
      ]);
    });

    test('a content rejection holds the item, and a substitute goes out on time', async () => {
      const { world, proxy, dated } = await openPosting(store, ['a', 'b']);
      proxy.answer('putRecord', INVALID_POST);
      await world.runUntil(monday('09:01'));

      expect(await dated()).toEqual([['Post b', NINE]]);
      expect(await world.slot(NINE)).toMatchObject({ state: 'substituted', substituteCycles: 1 });
      expect(await world.item('a')).toMatchObject({ state: 'held', check: 'destination' });
    });

    test('a rejection leaves nothing in doubt, though the destination then goes down', async () => {
      const { world, proxy } = await openPosting(store, ['a', 'b']);
      proxy.answer('putRecord', INVALID_POST);
      proxy.before('putRecord', () => proxy.answer('*', UNAVAILABLE, ALWAYS));
      await world.runUntil(monday('09:01'));

      expect(await world.outcomes()).toEqual([DOWN]);
      expect(await world.item('a')).toMatchObject({ state: 'held' });
    });

    test('a record key that the PDS will never take is replaced, and the item goes out', async () => {
      const { world, proxy, account } = await openPosting(store, ['a']);
      const { recordKey } = await readItem(new Transaction(world.runtime.store), 'a');
      const body = { error: 'InvalidRequest', message: 'Unacceptable slur in record key' };
      proxy.answer('putRecord', { status: 400, body });
      await world.runUntil(monday('09:01'));

      expect(await world.outcomes()).toEqual([['published', 'a']]);
      expect((await account.posts()).map(({ rkey }) => rkey === recordKey)).toEqual([false]);
    });

    test('an item that sinks two slots while other writes are taken is held', async () => {
      const { world, proxy, dated } = await openPosting(store, ['poison', 'b']);
      proxy.answer('putRecord', { status: 500 }, ALWAYS);
      await world.runUntil(monday('09:01'));
      expect(await world.item('poison')).toMatchObject({ state: 'queued' });
      await world.runUntil(monday('12:01'));
      expect(await world.item('poison')).toMatchObject({ state: 'held', check: 'destination' });

      proxy.clear();
      await world.runUntil(monday('18:01'));
      expect(await world.outcomes()).toEqual([DOWN, DOWN, ['published', 'b']]);
      expect(await dated()).toEqual([['Post b', monday('18:00')]]);
    });

    test('an outage that ends while nothing is running is not held against the item', async () => {
      const { world, proxy } = await openPosting(store, ['a'], { grace: '15m' });
      for (const [slot, restart] of [
        ['09:00', '10:00'],
        ['12:00', '13:00'],
      ]) {
        failWrites(proxy);
        await world.runUntil(monday(slot));
        proxy.clear();
        await world.wakeAt(monday(restart));
      }

      expect(await world.outcomes()).toEqual([DOWN, DOWN]);
      expect(await world.item('a')).toMatchObject({ state: 'queued' });
    });

    test('after the freeze it is too late to cancel or edit, and the frozen text goes out', async () => {
      const { world, proxy, texts } = await openPosting(store, ['a']);
      const answers = [];
      proxy.loseRequest('putRecord');
      proxy.before('putRecord', async () => {
        answers.push(await problemsOf(world.cancel({ id: 'a' })));
        answers.push(await problemsOf(world.edit({ id: 'a', fields: { text: 'Changed' } })));
      });
      await world.runUntil(monday('09:01'));

      const tooLate = [{ check: 'too-late', message: expect.stringContaining('its send has begun') }];
      expect(answers).toMatchObject([tooLate, tooLate]);
      expect(await texts()).toEqual(['Post a']);
    });

    test('a change of destination after the drafting checks prepares the item afresh', async () => {
      const { world, target, dated } = await openPosting(store, ['a'], {
        destination: { type: 'folder', path: 'out' },
      });
      await world.runUntil(monday('08:59'));
      world.changeSettings({ destination: target });
      await world.runUntil(monday('09:01'));

      expect(await dated()).toEqual([['Post a', NINE]]);
    });
  });
}

/** Publishes under the item's key and tells the store nothing, as a restore from an old export leaves things. */
async function postBehindItsBack({ runtime }, id, text) {
  const item = await readItem(new Transaction(runtime.store), id);
  const destination = runtime.destination(runtime.settings.channels.get('posts').destination);
  const { fence } = await destination.lookUp(item);
  await destination.send(item, destination.compose(item, { posts: [{ text }] }, runtime.clock.now()), fence);
}
