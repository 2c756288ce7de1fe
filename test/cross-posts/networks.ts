import { standIn } from '../mastodon/stage.ts';
import { openDesk } from '../stock-files/desk.ts';
import { freshBluesky } from '../support/bluesky.ts';

export const BOTH = ['posts', 'toots'];

/** A desk whose `posts` go to the reference PDS at 09:00, 12:00 and 18:00, and its `toots` to a stand-in at 09:00 and 10:00. */
export async function openNetworks(store = 'sqlite', options = {}) {
  const [bluesky, { url, state: server }] = await Promise.all([freshBluesky(), standIn('GoToSocial')]);
  bluesky.secrets.passwords.MASTODON_TOKEN = server.token;
  const toots = {
    timezone: 'UTC',
    slots: ['09:00', '10:00'],
    destination: { type: 'mastodon', service: url },
    ...options,
  };
  const world = await openDesk(store, {
    bluesky,
    grace: '10s',
    ...options,
    settings: { channels: { toots } },
  });
  server.now = world.clock.now;
  return {
    ...bluesky,
    world,
    server,
    /** What each network itself holds, oldest first. */
    texts: async () => ({
      posts: (await bluesky.account.posts()).map(({ value }) => value.text),
      toots: server.statuses.map(({ text }) => text),
    }),
  };
}

export const statesOf = async (world) =>
  Object.fromEntries((await world.queue()).items.map(({ id, state }) => [id, state]));
