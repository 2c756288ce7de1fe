import { describe, expect, test } from 'vitest';
import { dispatch } from '../../src/steps/dispatch.ts';
import { select } from '../../src/steps/select.ts';
import { alterStore } from '../support/execution.ts';
import { ALWAYS, INVALID_POST, monday, noticeKinds, openPosting, UNAVAILABLE } from '../support/posting.ts';
import { STORES } from '../support/stores.ts';
import { openWorld, problemsOf, slotAt } from '../support/world.ts';

const NINE = monday('09:00');
const INVALID_SWAP = { status: 400, body: { error: 'InvalidSwap' } };

describe.each(STORES)('races on %s', (store) => {
  test('a stalled request that arrives after its slot was settled and its item cancelled posts nothing', async () => {
    const { world, proxy, texts } = await openPosting(store, ['a']);
    const straggler = proxy.stall('putRecord');
    proxy.loseRequest('putRecord', ALWAYS);
    await world.runUntil(monday('09:01'));
    expect(await world.outcomes()).toEqual([['breached', 'destination_down']]);
    await world.cancel({ id: 'a' });

    expect(await straggler.release()).toMatchObject(INVALID_SWAP);
    expect(await texts()).toEqual([]);
  });

  describe('the first attempt stalls, and the second gets a 400', () => {
    async function stallThenReject() {
      const scene = await openPosting(store, ['a', 'b']);
      const straggler = scene.proxy.stall('putRecord');
      scene.proxy.answer('putRecord', INVALID_POST);
      return { ...scene, straggler };
    }

    test('if the first arrives as the substitute is about to be sent, only the substitute is posted', async () => {
      const { world, proxy, straggler, texts } = await stallThenReject();
      let answer = {};
      const releaseAtThird = async () => {
        if (proxy.count('putRecord') === 3) answer = await straggler.release();
      };
      proxy.before('putRecord', releaseAtThird, ALWAYS);
      await world.runUntil(monday('09:01'));

      expect(answer).toMatchObject(INVALID_SWAP);
      expect(await texts()).toEqual(['Post b']);
      expect(await world.outcomes()).toEqual([['substituted', 'b']]);
    });

    test('if the first arrives before it is fenced off, it is the post and there is no substitute', async () => {
      const { world, proxy, straggler, texts } = await stallThenReject();
      proxy.before('applyWrites', () => straggler.release());
      await world.runUntil(monday('09:01'));

      expect(await texts()).toEqual(['Post a']);
      expect(await world.outcomes()).toEqual([['published', 'a']]);
    });

    test('if the first cannot be fenced off, the slot stays unconfirmed and takes no substitute', async () => {
      const { world, proxy, straggler, texts } = await stallThenReject();
      proxy.answer('putRecord', INVALID_POST, ALWAYS);
      proxy.answer('applyWrites', UNAVAILABLE, ALWAYS);
      await world.runUntil(monday('09:01'));
      expect(await world.outcomes()).toEqual([['unconfirmed', 'a']]);

      await straggler.release();
      await world.wakeAt(monday('09:05'));
      expect(await texts()).toEqual(['Post a']);
      expect(await world.outcomes()).toEqual([['published', 'a']]);
    });
  });

  test('a pause during 503s holds, though the PDS recovers inside the grace', async () => {
    const { world, proxy, texts } = await openPosting(store, ['a'], { grace: '15m' });
    const straggler = proxy.stall('putRecord');
    proxy.answer('putRecord', UNAVAILABLE, ALWAYS);
    await world.runUntil(monday('09:00:02'));
    expect((await world.pause()).warnings).toMatchObject([{ itemId: 'a' }]);
    proxy.clear();
    await world.runUntil(monday('09:20'));
    await straggler.release();

    expect(await texts()).toEqual([]);
    expect(await world.outcomes()).toEqual([['skipped', 'paused']]);
    expect(await world.item('a')).toMatchObject({ state: 'queued' });
  });

  test("the owner's write between our read and our send costs only a second attempt", async () => {
    const { world, proxy, account, dated } = await openPosting(store, ['a', 'b']);
    proxy.before('putRecord', () => account.like());
    await world.runUntil(monday('09:01'));

    expect(await dated()).toEqual([['Post a', NINE]]);
    expect(proxy.count('putRecord')).toBe(2);
    expect(await world.outcomes()).toEqual([['published', 'a']]);
  });

  test.each([
    ['cancel', { id: 'a' }, ['Post b']],
    ['hold', { id: 'a' }, ['Post b']],
    ['edit', { id: 'a', fields: { text: 'Corrected' } }, ['Corrected']],
    ['pause', {}, []],
  ])('a late `%s`, between the last gates and the freeze, is obeyed', async (operation, input, posted) => {
    const { world, proxy, texts } = await openPosting(store, ['a', 'b']);
    proxy.before('getRecord', () => world[operation](input));
    await world.runUntil(monday('09:01'));

    expect(await texts()).toEqual(posted);
  });

  test('a cancel that the whole send overtakes, between two of its reads, answers "too late"', async () => {
    const world = await openWorld(store);
    await world.import(['a']);
    await world.runUntil(monday('08:59'));
    world.clock.set(NINE);
    const sender = { ...world.runtime };
    alterStore(world, ({ get }) => ({
      async get(key) {
        if (key.sk === 'revision') await dispatch(sender, slotAt(NINE));
        return get(key);
      },
    }));

    expect(await problemsOf(world.cancel({ id: 'a' }))).toMatchObject([{ check: 'too-late' }]);
    expect(world.files()).toEqual(['a.md']);
  });

  describe('slots that are open together', () => {
    const CLOSE = { slots: ['mon 09:00', 'mon 09:10', 'mon 09:20'], lead: '1h', now: monday('07:00') };
    const BACKWARDS = ['09:20', '09:10', '09:00'].map((time) => slotAt(monday(time)));
    const IN_ORDER = ['a', 'b', 'c'].map((id) => ['published', id]);

    test('get their items in order, though their timers fire backwards', async () => {
      const world = await openWorld(store, CLOSE);
      await world.import(['a', 'b', 'c']);
      world.clock.set(monday('08:30'));
      for (const id of BACKWARDS) await select(world.runtime, id);
      await world.runUntil(monday('09:30'));

      expect(await world.outcomes()).toEqual(IN_ORDER);
    });

    test('get their items in order, though their timers fire at once', async () => {
      const world = await openWorld(store, CLOSE);
      await world.import(['a', 'b', 'c']);
      world.clock.set(monday('08:30'));
      await Promise.all(BACKWARDS.map((id) => select(world.runtime, id)));
      await world.runUntil(monday('09:30'));

      expect(await world.outcomes()).toEqual(IN_ORDER);
    });

    test('get their items in order, though the first opened during a pause', async () => {
      const world = await openWorld(store, CLOSE);
      await world.import(['a', 'b', 'c']);
      await world.pause();
      await world.runUntil(monday('08:05'));
      await world.resume();
      await world.runUntil(monday('09:30'));

      expect(await world.outcomes()).toEqual(IN_ORDER);
    });

    test('let the earlier one replace a cancelled item first, as the forecast says', async () => {
      const world = await openWorld(store, CLOSE);
      await world.import(['cancelled', 'a', 'b', 'c']);
      await world.runUntil(monday('08:05'));
      await world.cancel({ id: 'cancelled' });
      expect(await world.item('a')).toMatchObject({ predictedAt: NINE });
      await world.runUntil(monday('09:30'));

      expect(await world.outcomes()).toEqual([['substituted', 'a'], ...IN_ORDER.slice(1)]);
    });

    test('give new stock to the one that warned first, as the forecast says, and each warns once', async () => {
      const world = await openWorld(store, CLOSE);
      await world.runUntil(monday('08:15'));
      const { items } = await world.import(['a']);
      await world.runUntil(monday('09:05'));

      expect(await world.item('a')).toMatchObject({ publishedAt: NINE });
      expect(items).toMatchObject([{ predictedAt: NINE }]);
      expect(noticeKinds(world)).toEqual(['no_stock', 'no_stock', 'no_stock', 'substituted']);
    });
  });
});
