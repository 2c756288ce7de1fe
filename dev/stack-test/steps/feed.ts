import assert from 'node:assert/strict';
import { MINUTE } from '../../../src/domain/time.ts';
import type { feeds } from '../../../src/operations/feeds/feeds.ts';
import type { ResultOf } from '../../../src/operations/operation.ts';
import type { ItemView } from '../../../src/operations/views.ts';
import { serveFeedSite } from '../../sandbox/feed-site.ts';
import { LOOPBACK } from '../../sandbox/loopback.ts';
import { within } from '../site.ts';
import { Skipped, type Step } from '../step.ts';

export const feed: Step = {
  name: 'feed',
  async run({ newSite, emulator }) {
    if (!emulator)
      throw new Skipped("The feed is on this machine, which a real account's functions cannot reach.");
    const blog = await serveFeedSite();
    try {
      blog.publish({ slug: 'earlier', title: 'There all along', at: Date.now() });
      const site = newSite('SlotlineFeed', {});
      site.sections = {
        feeds: [{ url: `${blog.url}?key=private`, every: '1m' }],
        network: { allowHosts: [LOOPBACK] },
      };
      site.configure({ posts: { slots: ['03:33'] } });
      await site.run('deploy');
      await site.run('run', '--once', '--aws');
      const {
        feeds: [first],
      } = await site.run<ResultOf<typeof feeds>>('feeds', '--aws');
      assert(first?.lastReadAt, `The feed was not read. ${first?.error}`);

      const link = blog.publish({ slug: 'later', title: 'Just out', at: Date.now() });
      const texts = await within(4 * MINUTE, async () => {
        const { items } = await site.run<{ items: ItemView[] }>('queue', '--aws');
        return items.length > 0 ? items.map(({ text }) => text) : undefined;
      });
      assert.deepEqual(texts, [`Just out ${link}`]);
      assert.equal((await site.run<{ added: number }>('feeds', '--read', '--aws')).added, 0);
      assert.deepEqual(blog.requests.at(-1), ['/feed.xml?key=private', 304]);
      await site.run('destroy', '--yes', '--delete-data');
      return 'The first read queued nothing, and the schedule of the feeds function then queued the one new entry.';
    } finally {
      await blog.close();
    }
  },
};
