import { createHash } from 'node:crypto';
import { FeedSite } from '../../dev/sandbox/feed-site.ts';
import { HOUR } from '../../src/domain/time.ts';
import { openWorld } from './world.ts';

/** Headlines that have nothing in common, so that no gate takes one for another. */
export const headline = (slug) =>
  [...'abcd']
    .map((part) =>
      createHash('md5')
        .update(slug + part)
        .digest('hex')
        .slice(0, 6),
    )
    .join(' ');

/**
 * A world that follows a site's feed, which is answered in this process. `world.site` has the entry "old", and the
 * feed has yet to be read. `world.publish(slug)` adds an entry, dated an hour ago.
 */
export async function openFeedWorld(store, { feed, site = new FeedSite(), settings, ...options } = {}) {
  const feeds = [{ url: site.url, channels: ['posts'], ...feed }];
  const world = await openWorld(store, { ...options, settings: { feeds, ...settings } });
  world.runtime.fetch = site.fetch;
  const publish = (slug, fields) =>
    site.publish({ slug, title: headline(slug), at: world.clock.now() - HOUR, ...fields });
  if (site.entries.length === 0) publish('old');
  /** The last part of the link of each item in this state. */
  const slugs = async (state) =>
    (await world.queue({ state: [state] })).items.map(({ text }) => text.split('/').at(-1));
  return Object.assign(world, { site, publish, slugs });
}
