import { onTestFinished } from 'vitest';
import { startAppView } from '../../dev/sandbox/app-view.ts';
import { destinations } from '../../src/destinations/index.ts';
import { sortable } from '../../src/domain/time.ts';
import { readEngagementJob } from '../../src/keeper/jobs/read-engagement.ts';
import { request } from '../../src/net/http.ts';
import { openWorld } from '../support/world.ts';

export async function appViewForTest() {
  const appView = await startAppView();
  onTestFinished(appView.close);
  return appView;
}

const DID = 'did:plc:abcdefghijklmnopqrstuvwx';
const DIGITS = '234567abcdefghijklmnopqrstuvwxyz';

const keyOf = (n) => `3kaaaaaaaa${[1024, 32, 1].map((unit) => DIGITS[Math.floor(n / unit) % 32]).join('')}`;

/** A Bluesky channel that sends nothing, and whose history is as `import --history` leaves it. */
export async function openHistory(store = 'sqlite', options = {}) {
  const appView = await appViewForTest();
  const destination = {
    type: 'bluesky',
    handle: 'me.test',
    service: 'http://127.0.0.1:1',
    appView: appView.url,
  };
  const world = await openWorld(store, { slots: [], destination, ...options });
  const transport = async (sent) =>
    sent.url.pathname.endsWith('resolveHandle')
      ? { status: 200, headers: new Headers(), text: JSON.stringify({ did: DID }) }
      : request(sent);
  const secrets = { read: async () => undefined };
  world.runtime.destination = destinations({ secrets, clock: world.clock, dir: world.dir, transport });
  let made = 0;
  return {
    world,
    appView,
    destination,
    /** Each has an `age` or a time `at`, and may have the `counts` that the AppView gives. */
    async history(posts) {
      const added = posts.map(({ age, at, counts, ...fields }) => {
        const key = keyOf(made++);
        const uri = `at://${DID}/app.bsky.feed.post/${key}`;
        if (counts) appView.posts.set(uri, counts);
        const publishedAt = at ?? sortable(world.clock.now() - age);
        return { uri, row: { id: `posts-${key}`, text: `Post ${key}`, publishedAt, ...fields } };
      });
      await world.import(
        added.map(({ row }) => row),
        { force: true },
      );
      return added.map(({ uri, row }) => ({ uri, id: row.id }));
    },
  };
}

/** Runs the job alone, once `span` has passed. */
export function readAfter({ runtime, clock }, span = 0) {
  clock.set(clock.now() + span);
  return readEngagementJob.run(runtime, [...runtime.settings.channels.values()][0], async () => true);
}

export const countsOf = async (world, id) => (await world.show({ id })).item.engagement;
