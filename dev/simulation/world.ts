import type { Store } from '../../src/store/engine/port.ts';
import type { State } from '../sandbox/mastodon/state.ts';
import type { Journal } from './journal.ts';
import type { Mirror } from './mirror.ts';
import type { ModelPds } from './pds.ts';
import type { Random } from './random.ts';
import type { Scenario } from './scenario.ts';
import type { Site } from './site.ts';
import type { Timeline } from './timeline.ts';
import type { Weather } from './weather.ts';

/** A request to publish, as it left for the PDS. */
export interface Sending {
  slotId: string;
  itemId: string;
  texts: string[];
}

/** One channel of a run, with its own PDS and mirror, and all that the run's actors share. */
export interface World {
  site: Site;
  scenario: Scenario;
  random: Random;
  timeline: Timeline;
  journal: Journal;
  weather: Weather;
  store: Store;
  secrets: Map<string, string>;
  pds: ModelPds;
  /** Set if the channel posts there, and not to its PDS. */
  mastodon?: State;
  mirror: Mirror;
  /** The requests that made a post, in the order in which the PDS took them. */
  landed: Sending[];
  /** Timers that have not fired, and the names that executions have used up. */
  schedules: Map<string, object>;
  executions: Set<string>;
  execute(name: string, slotId: string): Promise<void>;
}
