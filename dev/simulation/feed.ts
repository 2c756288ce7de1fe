import type { Feed } from '../../src/domain/feeds/feed.ts';
import { DEFAULT_TEMPLATE } from '../../src/domain/feeds/template.ts';
import type { Item } from '../../src/domain/items/item.ts';
import { DAY, MINUTE, SECOND } from '../../src/domain/time.ts';
import { catchUpOnFeeds, feedRecords, restoreFeed } from '../../src/operations/backup/feed-records.ts';
import type { FeedRecord } from '../../src/operations/backup/records.ts';
import { entryId } from '../../src/operations/feeds/queue-entry.ts';
import { readFeed } from '../../src/operations/feeds/read-feed.ts';
import type { Runtime } from '../../src/runtime/runtime.ts';
import { transact } from '../../src/runtime/work.ts';
// A read loads these on first use, and the timeline would not wait for the disk.
import '../../src/sources/decode-html.ts';
import '../../src/sources/feeds/document.ts';
import '../../src/sources/page-date/page-date.ts';
import { Transaction } from '../../src/store/engine/transaction.ts';
import { listItems } from '../../src/store/rows/items.ts';
import { FeedSite } from '../sandbox/feed-site.ts';
import { Actor } from './actor.ts';
import { runtimeFor } from './runtime.ts';
import { Stock } from './stock.ts';
import { openStore } from './stores.ts';
import type { World } from './world.ts';

const FETCH = { service: 'feed', weight: 1, timeout: 10 * SECOND } as const;

const slugOf = ({ content }: Item) => content.source?.url.split('/posts/')[1];

/** A site whose feed the first channel follows. It publishes, edits and moves, and reads of it overlap and die. */
export class FollowedFeed {
  readonly #world: World;
  readonly #blog = new FeedSite();
  /** What each entry's title says, by its slug. */
  readonly #words = new Map<string, string>();
  /** The entries that a read is known to have dealt with, and those of them that it said it had left. */
  readonly #dealtWith = new Set<string>();
  readonly #left = new Set<string>();
  #exported: FeedRecord[] = [];

  constructor(world: World) {
    this.#world = world;
  }

  /** Before any fault: the first read, and one that finds something. */
  async begin(): Promise<void> {
    this.#publish('old');
    await this.#read();
    this.#exported = await feedRecords(this.#runtime(new Actor(this.#world, 'export')));
    this.#publish('e0');
    await this.#read();
  }

  async carryOn(span: number): Promise<void> {
    const { random, timeline, journal } = this.#world;
    for (let step = 1; timeline.elapsed < span; step++) {
      const change = random.pick(['entry', 'entry', 'edit', 'new ids', 'new domain']);
      // A move while an entry is half taken in is left to the gates, which these titles would get past.
      const isSettled = [...this.#words.keys()].every((slug) => this.#dealtWith.has(slug));
      if (change === 'entry') this.#publish(`e${step}`);
      else if (change === 'edit') for (const slug of this.#words.keys()) this.#reword(slug);
      else if (change === 'new ids') this.#blog.idPrefix = `${step}-`;
      else if (isSettled) this.#blog.origin = `https://moved-${step}.example`;
      journal.count(`feed: ${change}`);
      for (let readers = random.between(1, 2); readers > 0; readers--) this.#read();
      await timeline.sleep(random.spread(SECOND, span / 2));
    }
  }

  /** Each entry made one item or was said to be left. A new store, restored from the early export, queues none. */
  async check(): Promise<void> {
    const { mirror, journal, timeline } = this.#world;
    for (const slug of this.#words.keys()) {
      const count = [...mirror.items.values()].filter((item) => slugOf(item) === slug).length;
      journal.check('G1', count <= (slug === 'old' ? 0 : 1), `The feed's entry ${slug} made ${count} items.`);
      const isLost = count === 0 && slug !== 'old' && this.#dealtWith.has(slug) && !this.#left.has(slug);
      journal.check('G9', !isLost, `The feed's entry ${slug} was dropped, and nothing said so.`);
    }

    const { store } = await openStore('sqlite', 0, journal);
    const nothing = async () => {};
    const usual = this.#runtime(new Actor(this.#world, 'restore'));
    // The next slot is a week off, and an entry that is refused as stale would prove nothing.
    const channel = { ...this.#world.site.channelOf(this.#world), freshness: 30 * DAY };
    const runtime = {
      ...usual,
      settings: { ...usual.settings, channels: new Map([[channel.name, channel]]) },
      store,
      fetch: this.#blog.fetch,
      timers: { set: nothing, clear: nothing },
      clock: { now: () => timeline.peak, sleepUntil: nothing },
    };
    for (const record of this.#exported) await transact(runtime, (work) => restoreFeed(work, record));
    await catchUpOnFeeds(runtime);
    await readFeed(runtime, this.#feed());
    for (const item of await listItems(new Transaction(store), channel.name)) {
      journal.check('G1', item.state === 'held', `A restore queued the feed's entry ${slugOf(item)} again.`);
      journal.count('feed: held by a restore');
    }
  }

  #publish(slug: string): void {
    const { random, timeline } = this.#world;
    const at = timeline.now() - random.between(0, 30 * MINUTE);
    this.#blog.publish({ slug, title: '', at });
    this.#reword(slug);
  }

  #reword(slug: string): void {
    this.#words.set(slug, new Stock(this.#world).text(slug));
  }

  #feed(): Feed {
    const channels = [this.#world.site.channelOf(this.#world).name];
    return { url: this.#blog.url, channels, template: DEFAULT_TEMPLATE, every: MINUTE };
  }

  /** A title begins with the id that this reader would give its item, since the oracles know a post by that. */
  #runtime(actor: Actor): Runtime {
    const runtime = runtimeFor(actor);
    const feed = this.#feed();
    const fetch: Runtime['fetch'] = (url, options) =>
      actor
        .call(FETCH, () => {
          for (const entry of this.#blog.entries) {
            const id = entryId(feed.channels[0] ?? '', this.#blog.linkOf(entry));
            entry.title = `${id} ${this.#words.get(entry.slug)}`;
          }
          return this.#blog.fetch(url, options);
        })
        .catch(() => ({ kind: 'failed', cause: 'the connection was cut' }));
    return { ...runtime, fetch, settings: { ...runtime.settings, feeds: [feed] } };
  }

  async #read(): Promise<void> {
    const actor = new Actor(this.#world, 'feed');
    const offered = this.#blog.entries.slice(0, this.#blog.shown).map(({ slug }) => slug);
    const runtime = this.#runtime(actor);
    const { commit } = runtime.store;
    // A reader that dies as it stores its result has still said what it left.
    runtime.store.commit = (id, writes) => {
      const said = JSON.stringify(writes.filter(({ key }) => key.pk === 'feeds'));
      for (const [, slug = ''] of said.matchAll(/\/posts\/(\w+)/g)) this.#left.add(slug);
      return commit(id, writes);
    };
    const read = await actor.run(() => readFeed(runtime, this.#feed()));
    if (read && !read.state.trouble) for (const slug of offered) this.#dealtWith.add(slug);
  }
}
