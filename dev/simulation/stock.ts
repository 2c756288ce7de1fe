import { type Instant, rfc3339, SECOND } from '../../src/domain/time.ts';
import type { Actor } from './actor.ts';
import { FIRST_SLOT, SLOTS_PER_RUN } from './scenario.ts';
import type { World } from './world.ts';

type Lane = { at?: string; plannedFor?: string; reserve?: true };

export type Row = { id: string; text: string } & Record<string, unknown>;

/**
 * A post begins with its item's id, or if it is a rehash ends with that as a hashtag. So the oracles can tell whose
 * it is without trusting its record key.
 */
export const itemIdIn = (text: string): string => / #(\w+)$/.exec(text)?.[1] ?? text.split(' ')[0] ?? '';

/** The id of an occurrence begins with that of the first. */
export const firstIdOf = (id: string): string => id.replace(/~.*/, '');

/** An item's occurrences have one text, so the sender's last write says which of them it is sending. */
export function itemSentBy({ lastWrite: { locked = '' } = { paused: false } }: Actor, text: string): string {
  return firstIdOf(locked) === itemIdIn(text) ? locked : itemIdIn(text);
}

/** Makes up rows. Their words are noise, so two clash only by a topic, a source or a text that they were given. */
export class Stock {
  readonly #world: World;
  #made = 0;
  #lastOnTopic?: Row;
  #lastPlain?: Row;

  constructor(world: World) {
    this.#world = world;
  }

  text(id: string, url?: string): string {
    const word = () => this.#world.random.between(36 ** 5, 36 ** 6).toString(36);
    return [firstIdOf(id), word(), word(), word(), url].join(' ').trim();
  }

  /** A row for the open lane, that is expected to go out at about `near`. */
  content(near: Instant): Row {
    const { random, scenario } = this.#world;
    const id = `${scenario.channel.name[0]}${++this.#made}`;
    const row: Row = { id, text: this.text(id) };
    if (random.chance(0.15)) row.thread = [this.text(id), this.text(id)];
    if (random.chance(0.05)) row.allowRepeat = 'on purpose';

    const original = this.#lastOnTopic;
    if (random.chance(0.3)) {
      const url = `https://example.com/${random.chance(0.2) ? 'shared' : id}`;
      const seconds = random.spread(1, 600);
      // G7 has a limit for an item that goes stale in its slot's own second. No slot is at four seconds past.
      const staleAt = near + (scenario.calm ? seconds - (seconds % 10) + 4 : seconds - 1) * SECOND;
      const publishedAt = rfc3339(staleAt - scenario.channel.freshness);
      const source = { url, publishedAt, evidence: 'manual', evidenceNote: 'made up' };
      return { ...row, text: this.text(id, url), source };
    }
    if (original && random.chance(0.08))
      return { ...row, topic: original.topic, sequel_to: original.id, relation: 'improvement' };
    if (random.chance(0.6)) return row.thread ? row : this.#plain(row);
    if (this.#made % 3 === 0) row.series = 'instalments';
    this.#lastOnTopic = { ...row, topic: original && random.chance(0.5) ? original.topic : `topic-${id}` };
    return this.#lastOnTopic;
  }

  /** Now and then it says again what the last one said. */
  #plain(row: Row): Row {
    if (this.#lastPlain && this.#made % 5 === 0)
      return { ...row, text: `${this.#lastPlain.text} #${row.id}` };
    this.#lastPlain = row;
    return row;
  }

  placement(): Lane {
    const { random, scenario } = this.#world;
    const slot = FIRST_SLOT + random.between(0, SLOTS_PER_RUN - 1) * scenario.gap;
    const time = rfc3339(slot + random.pick([0, 0, 7]) * SECOND);
    return random.pick<Lane>([{ at: time }, { plannedFor: time }, { plannedFor: time }, { reserve: true }]);
  }

  row(near: Instant): Row {
    const { random, scenario } = this.#world;
    const row = { ...this.content(near), ...(random.chance(0.4) && this.placement()) };
    return scenario.repeats ? { ...row, ...this.#timing(row, near) } : row;
  }

  #timing({ id, text, source }: Row, near: Instant) {
    const { random, scenario } = this.#world;
    const { gap } = scenario;
    const category = random.pick([undefined, undefined, 'tips', 'misc']);
    const end = rfc3339(near + random.between(0, 8) * gap + 4 * SECOND);
    if (source || !text.startsWith(`${id} `)) return { category };
    const after = `${(random.between(1, 4) * gap) / SECOND}s`;
    const every = `FREQ=SECONDLY;INTERVAL=${(random.between(2, 4) * gap) / SECOND};COUNT=3`;
    const first = rfc3339(FIRST_SLOT + random.between(0, 7) * gap + random.pick([0, 3]) * SECOND);
    const timing = random.pick<object>([
      {},
      { expiresAt: end },
      { evergreen: { after } },
      { evergreen: { after, ...random.pick<object>([{ times: 2 }, { until: end }]) } },
      random.chance(0.5) ? { repeat: every, at: first, reserve: undefined } : {},
    ]);
    return { category, ...timing };
  }
}
