import { openWorld, post } from './world.ts';

/** A channel with one slot a day, at 09:00 UTC, which publishes to a folder of its own name. */
const daily = (path, more = {}) => ({
  timezone: 'UTC',
  slots: ['09:00'],
  destination: { type: 'folder', path },
  ...more,
});

/**
 * It is Monday 09:30. `doubt` has an unconfirmed slot, `locked` a failed login, and `quiet` is paused, with one pin
 * that it has missed and one to come. `posts` asks for approval of two items, and has a third that is held by hand.
 */
export async function openTroubles() {
  const channels = { doubt: daily('doubt'), locked: daily('locked'), quiet: daily('quiet') };
  const world = await openWorld('sqlite', { approval: true, settings: { channels } });
  const { destination } = world.runtime;
  const unavailable = (cause) => async () => ({ kind: 'unavailable', cause, reason: 'No good answer came.' });
  const faults = {
    doubt: {
      send: async () => ({ kind: 'doubtful', reason: 'No answer came.' }),
      settle: unavailable('destination_down'),
    },
    locked: { prepare: unavailable('login_failed') },
  };
  world.runtime.destination = (target) => ({ ...destination(target), ...faults[target.path] });
  const week = (name) => Array.from({ length: 9 }, (_, day) => `${name}${day}`);
  await world.import(week('d'), { channel: 'doubt' });
  await world.import(week('l'), { channel: 'locked' });
  await world.import(
    [post('missed', { at: '2027-01-04 09:00' }), post('coming', { at: '2027-01-08 09:00' })],
    { channel: 'quiet' },
  );
  await world.import(['a', 'b', 'c'], { channel: 'posts' });
  await world.hold({ id: 'c' });
  await world.pause({ channel: 'quiet' });
  await world.runUntil('2027-01-04T09:30:00Z');
  return world;
}
