import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { keyOfPost } from '../../src/destinations/bluesky/post.ts';
import { nextRecordKey } from '../../src/domain/items/record-key.ts';
import { storeImage } from '../../src/operations/items/images.ts';
import { ALWAYS, monday, openPosting, picture, UNAVAILABLE } from '../support/posting.ts';
import { STORES } from '../support/stores.ts';
import { post } from '../support/world.ts';

const NINE = monday('09:00');
const THREAD = { id: 'a', text: 'One 🧵 #first', thread: ['Two', 'Three'] };

async function expectOneThread({ world, account }) {
  await world.runUntil(monday('09:01'));
  const posts = await account.posts();
  const [first, second] = posts.map(({ uri, cid }) => ({ uri, cid }));
  expect(posts.map(({ value }) => [value.text, value.reply, value.createdAt])).toEqual([
    [THREAD.text, undefined, '2027-01-04T09:00:00.000Z'],
    ['Two', { root: first, parent: first }, '2027-01-04T09:00:00.001Z'],
    ['Three', { root: first, parent: second }, '2027-01-04T09:00:00.002Z'],
  ]);
  expect(await world.slot(NINE)).toMatchObject({ state: 'published', itemId: 'a', uri: first.uri });
}

describe.each(STORES)('a thread on %s', (store) => {
  test('the PDS commits and the socket drops', async () => {
    const scene = await openPosting(store, [THREAD]);
    scene.proxy.loseReply('applyWrites');
    await expectOneThread(scene);
    expect([scene.proxy.count('applyWrites'), scene.proxy.count('putRecord')]).toEqual([1, 0]);
  });
});

describe('a thread', () => {
  test('gets 504 three times, and the last of them had landed', async () => {
    const scene = await openPosting('sqlite', [THREAD]);
    scene.proxy.answer('applyWrites', { status: 504 }, { times: 2 });
    scene.proxy.forwardThenAnswer('applyWrites', { status: 504 });
    await expectOneThread(scene);
  });

  test('lands, and our next write fails', async () => {
    const scene = await openPosting('sqlite', [THREAD]);
    const { store } = scene.world.runtime;
    let failures = 0;
    const commit = async (id, writes) => {
      if (scene.proxy.count('applyWrites') > 0 && failures++ === 0) throw new Error('The disk is full.');
      return store.commit(id, writes);
    };
    scene.world.runtime.store = { ...store, commit };
    await expectOneThread(scene);
  });

  test('straggles, and lands just ahead of its repeat', async () => {
    const scene = await openPosting('sqlite', [THREAD]);
    const straggler = scene.proxy.stall('applyWrites');
    straggler.arrived.then(() => scene.proxy.before('applyWrites', straggler.release));
    await expectOneThread(scene);
    expect(scene.proxy.count('applyWrites')).toBe(2);
  });

  test('is not sent again when its owner deletes the first post before it is confirmed', async () => {
    const { world, proxy, account, texts } = await openPosting('sqlite', [THREAD]);
    const deleteFirst = async () => account.deletePost((await account.posts())[0].rkey);
    proxy.loseReply('applyWrites');
    proxy.before('applyWrites', () => proxy.before('getLatestCommit', deleteFirst));
    await world.runUntil(monday('09:01'));

    expect(await texts()).toEqual(['Two', 'Three']);
    expect(await world.outcomes()).toEqual([['published', 'a']]);
  });

  test('has keys that no other item of its channel has', async () => {
    await fc.assert(
      fc.property(fc.array(fc.string(), { minLength: 2, maxLength: 20 }), (ids) => {
        let key = '';
        const keys = ids.flatMap((id) => {
          key = nextRecordKey({ id, channel: 'posts' }, Date.parse(NINE), key);
          return Array.from({ length: 25 }, (_, index) => keyOfPost(key, index));
        });
        expect(new Set(keys).size).toBe(25 * ids.length);
      }),
    );
  });
});

test('languages, labels and who may reply are read back, and the channel has default languages', async () => {
  const list = 'at://did:plc:abcdefghijklmnopqrstuvwx/app.bsky.graph.list/3mbkqzxw2222a';
  const replies = ['mentioned', 'following', 'followers', list];
  const { world, account, proxy } = await openPosting(
    'sqlite',
    [
      post('a', { thread: ['More'], langs: 'ja,en', labels: ['nudity'], replies }),
      post('b', { replies: 'nobody' }),
      'c',
    ],
    { langs: ['de'] },
  );
  await world.runUntil(monday('18:01'));

  const posts = await account.posts();
  const labels = { $type: 'com.atproto.label.defs#selfLabels', values: [{ val: 'nudity' }] };
  expect(posts.map(({ value }) => [value.langs, value.labels])).toEqual([
    [['ja', 'en'], labels],
    [['ja', 'en'], labels],
    [['de'], undefined],
    [['de'], undefined],
  ]);
  const rule = (name) => ({ $type: `app.bsky.feed.threadgate#${name}Rule` });
  const allow = [rule('mention'), rule('following'), rule('follower'), { ...rule('list'), list }];
  expect(await account.threadgates()).toMatchObject([
    { rkey: posts[0].rkey, value: { post: posts[0].uri, allow } },
    { rkey: posts[2].rkey, value: { post: posts[2].uri, allow: [] } },
  ]);
  expect([proxy.count('applyWrites'), proxy.count('putRecord')]).toEqual([2, 1]);
});

describe('a slot that could not be prepared ahead', () => {
  async function unprepared() {
    const scene = await openPosting('sqlite', []);
    const { hash } = await storeImage(scene.world.runtime, await picture(2, 2).png().toBuffer());
    await scene.world.import([post('a', { images: [{ hash }] })]);
    return { ...scene, outage: scene.proxy.answer('uploadBlob', UNAVAILABLE, ALWAYS) };
  }

  test('is prepared as its time comes, and goes out on the second', async () => {
    const { world, outage, dated } = await unprepared();
    await world.runUntil(monday('08:59'));
    outage.clear();
    await world.runUntil(monday('09:01'));
    expect(await dated()).toContainEqual(['Post a', NINE]);
  });

  test('backs off until its deadline, and then breaches without blaming the item', async () => {
    const { world, proxy } = await unprepared();
    await world.runUntil(monday('09:01'));
    expect(await world.outcomes()).toEqual([['breached', 'destination_down']]);
    expect(await world.item('a')).toMatchObject({ state: 'queued' });
    expect(proxy.count('uploadBlob')).toBe(7);
  });

  test('is skipped if the channel is paused meanwhile', async () => {
    const { world, outage, texts } = await unprepared();
    await world.runUntil(monday('09:00:02'));
    await world.pause();
    outage.clear();
    await world.runUntil(monday('09:01'));
    expect(await world.outcomes()).toEqual([['skipped', 'paused']]);
    expect(await texts()).toEqual([]);
  });
});
