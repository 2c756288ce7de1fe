import type { Channel } from '../../src/domain/schedule/channel.ts';
import { type Instant, MINUTE, SECOND } from '../../src/domain/time.ts';
import { channelNamed, type Settings, settingsSchema } from '../../src/settings/schema.ts';
import { MODE_NAMES, type ModeName } from '../sandbox/mastodon/modes.ts';
import { timeOfDay } from './journal.ts';
import type { Random } from './random.ts';

export const SLOTS_PER_RUN = 16;
export const FIRST_SLOT = Date.parse('2027-01-04T09:00:00Z');
export const START = FIRST_SLOT - 4 * MINUTE;

/** The DynamoDB stand-in is some ten times slower than SQLite. */
const DYNAMODB_EVERY = 100;
const CALM_EVERY = 7;
/** In the other runs, labels keep their slots. */
const DRAINS_EVERY = 3;

/** In five runs of seventeen, items recur, return and expire, and every fourth slot is for tips. */
const repeatsIn = (seed: number): boolean => seed % 17 < 5 && seed >= 17;

/** One first channel in eleven posts to Mastodon, and every other second channel. They take the modes in turn. */
export function modeFor(seed: number, place: 'first' | 'second'): ModeName | undefined {
  const [every, offset] = place === 'first' ? [11, 5] : [8, 4];
  return seed % every === offset ? MODE_NAMES[Math.floor(seed / every) % MODE_NAMES.length] : undefined;
}

export interface Scenario {
  /** Set if the channel posts to Mastodon. */
  mode?: ModeName;
  store: 'sqlite' | 'dynamodb';
  /** No faults and no edits, so G7 applies. */
  calm: boolean;
  repeats: boolean;
  /** The times whose slots take only the category `tips`. */
  tipTimes: Set<Instant>;
  settings: Settings;
  channel: Channel;
  /** The times of the cadence, and the distance between them. */
  times: Instant[];
  gap: number;
  summary: string;
}

/** One Monday morning of one channel. Its slots often lie closer than `lead` and `grace`, so that they overlap. */
export function scenarioFor(seed: number, random: Random, mode?: ModeName): Scenario {
  const store = seed % DYNAMODB_EVERY === 0 ? 'dynamodb' : 'sqlite';
  const calm = seed % CALM_EVERY === 0;
  const gap = random.pick([10, 30, 60, 60, 150]) * SECOND;
  const times = Array.from({ length: SLOTS_PER_RUN }, (_, index) => FIRST_SLOT + index * gap);
  const repeats = repeatsIn(seed);
  const tipTimes = new Set(times.filter((_, index) => repeats && index % 4 === 2));
  const policy = {
    // G7 has a limit where one slot opens in the instant that another sends, so a calm run keeps them apart.
    lead: random.pick(calm ? ['0s', '25s', '125s', '125s'] : ['0s', '20s', '2m', '2m']),
    grace: random.pick(['20s', '2m', '6m', '15m']),
    maxSubstitutes: random.pick([0, 1, 1, 3, 3]),
    approval: random.chance(0.1),
    plannedFor: seed % DRAINS_EVERY === 1 ? 'label' : 'keep',
  };
  const posts = {
    ...policy,
    timezone: 'UTC',
    slots: times.map((at) => ({
      at: `mon ${timeOfDay(at).slice(0, 8)}`,
      category: tipTimes.has(at) ? 'tips' : undefined,
    })),
    destination: {
      ...(mode ? { type: 'mastodon' } : { type: 'bluesky', handle: 'simulated.test' }),
      service: 'http://127.0.0.1:1',
    },
    freshness: '2h',
    cards: false,
  };
  const settings = settingsSchema.parse({ channels: { posts } });
  const summary = JSON.stringify({ seed, mode, store, calm, repeats, gap: `${gap / SECOND}s`, ...policy });
  return {
    mode,
    store,
    calm,
    repeats,
    tipTimes,
    settings,
    channel: channelNamed(settings, 'posts'),
    times,
    gap,
    summary,
  };
}
