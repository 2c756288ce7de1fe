import { HOUR, MINUTE, SECOND } from '../../src/domain/time.ts';
import { keep } from '../../src/keeper/round.ts';
import { forecast } from '../../src/operations/reports/forecast.ts';
import { MODES } from '../sandbox/mastodon/modes.ts';
import { State } from '../sandbox/mastodon/state.ts';
import { Actor } from './actor.ts';
import { CrossPoster } from './cross-posts.ts';
import { execute } from './execution.ts';
import { FollowedFeed } from './feed.ts';
import { type Counts, Journal, type Violation } from './journal.ts';
import { hasEnded, Mirror } from './mirror.ts';
import { checkAftermath, type Forecast } from './oracles/aftermath.ts';
import { ModelPds } from './pds.ts';
import { Random } from './random.ts';
import { OlderExport } from './restore.ts';
import { runtimeFor } from './runtime.ts';
import { FIRST_SLOT, modeFor, type Scenario, SLOTS_PER_RUN, START, scenarioFor } from './scenario.ts';
import { asSecondChannel, Site } from './site.ts';
import { openStore } from './stores.ts';
import { Timeline } from './timeline.ts';
import { Users } from './users.ts';
import { Weather } from './weather.ts';
import type { World } from './world.ts';

// They have no common factor, so every combination occurs.
const TWO_CHANNELS_EVERY = 4;
const RENAME_EVERY = 3;
const SETTINGS_CHANGE_EVERY = 5;
const FEED_EVERY = 13;

export interface Run {
  seed: number;
  slots: number;
  counts: Counts;
  violation?: Violation;
  log(): string[];
}

/** Runs one seed. It borrows `Math.random`, for the product's jitter, so a thread must run one at a time. */
export async function simulate(seed: number): Promise<Run> {
  const random = new Random(seed);
  const scenario = scenarioFor(seed, random, modeFor(seed, 'first'));
  const timeline = new Timeline(START);
  const journal = new Journal(timeline);
  const { store, close } = await openStore(scenario.store, seed, journal);
  const site = new Site(scenario.settings);
  const shared = {
    site,
    random,
    timeline,
    journal,
    store,
    weather: new Weather({ random, timeline, journal }),
    secrets: new Map(),
    schedules: new Map(),
    executions: new Set<string>(),
  };
  const worldFor = (scenario: Scenario): World => {
    const world: World = {
      ...shared,
      scenario,
      pds: new ModelPds(),
      mastodon: scenario.mode && new State(MODES[scenario.mode], () => START + timeline.elapsed),
      mirror: new Mirror(),
      landed: [],
      execute: (name, slotId) => execute(site.worldNamedIn(slotId) ?? world, name, slotId),
    };
    journal.note('scenario', `${scenario.channel.name}: ${scenario.summary}`);
    journal.count(`destinations: ${scenario.mode ? `Mastodon as ${scenario.mode}` : 'Bluesky'}`);
    site.add(world);
    return world;
  };
  const world = worldFor(scenario);
  if (seed % TWO_CHANNELS_EVERY === 0)
    worldFor(asSecondChannel(scenarioFor(seed, random, modeFor(seed, 'second'))));
  journal.count(`channels in a run: ${site.worlds.length}`);
  journal.count(`runs: ${scenario.store}, ${scenario.calm ? 'calm' : 'with faults and edits'}`);

  const feed = seed % FEED_EVERY >= 10 ? new FollowedFeed(world) : undefined;
  const older = scenario.repeats && !scenario.mode ? new OlderExport(world) : undefined;
  older?.takeWithin(spanOf(world));
  const crossPoster = site.worlds.length > 1 ? new CrossPoster(world) : undefined;

  const realRandom = Math.random;
  Math.random = new Random(~seed).next;
  try {
    let expected: Forecast | undefined;
    begin(world, seed, feed, crossPoster).then((result) => {
      expected = result;
    });
    const ending = await timeline.run(() => journal.violation !== undefined);
    if (ending === 'spinning') journal.fail('error', 'The run does not end.');
    for (const each of site.worlds) if (!journal.violation) await checkAftermath(each, expected);
    if (!journal.violation) await feed?.check();
    if (!journal.violation) crossPoster?.check();
    if (!journal.violation) await older?.check();
  } finally {
    Math.random = realRandom;
    close();
  }
  const { counts, violation, lines } = journal;
  return { seed, slots: slotsOf(world).length, counts, violation, log: lines };
}

const slotsOf = ({ site }: World) => site.worlds.flatMap(({ mirror }) => [...mirror.slots.values()]);

async function begin(
  world: World,
  seed: number,
  feed?: FollowedFeed,
  crossPoster?: CrossPoster,
): Promise<Forecast | undefined> {
  const { site } = world;
  const users = site.worlds.map((each) => new Users(each));
  await crossPoster?.stockUp();
  for (const each of users) await each.stockUp();
  await feed?.begin();
  runKeeper(world);
  if (world.scenario.calm) {
    const { slots } = await forecast(runtimeFor(new Actor(world, 'user: forecast')), { days: 1 });
    return new Map(slots.map(({ id, itemId }) => [id, itemId]));
  }
  for (const each of users) each.meddle();
  crossPoster?.meddle();
  if (seed % RENAME_EVERY === 0) site.renameAtSomeSlot(world);
  if (seed % SETTINGS_CHANGE_EVERY === 0) site.changeSettingsAtSomeSlots(world);
  feed?.carryOn(spanOf(world));
  brewStorms(world);
  return undefined;
}

const spanOf = ({ site }: World) =>
  FIRST_SLOT - START + SLOTS_PER_RUN * Math.max(...site.worlds.map(({ scenario }) => scenario.gap));

/** A round every minute, as on AWS, until every slot has ended or plainly never will. */
async function runKeeper(world: World): Promise<void> {
  const { timeline, random, weather } = world;
  await timeline.sleep(random.between(0, MINUTE));
  while (timeline.elapsed < spanOf(world) + HOUR) {
    const isQuiet = timeline.elapsed > spanOf(world) + MINUTE && weather.quietFor() > 0;
    const isLast = isQuiet && slotsOf(world).every(hasEnded);
    const actor = new Actor(world, 'keeper');
    actor.run(() => keep(runtimeFor(actor), { scheduled: !isLast }));
    await timeline.sleep(MINUTE);
    if (isLast && slotsOf(world).every(hasEnded)) return;
  }
}

/** Turns storms on and off while there are slots, and brings the faults that belong to no call. */
async function brewStorms(world: World): Promise<void> {
  const { timeline, random, weather, journal } = world;
  const duration = () => random.spread(2 * SECOND, 6 * MINUTE);
  const storminess = random.pick([0.15, 0.5, 0.9]);
  while (timeline.elapsed < spanOf(world)) {
    weather.stormy = random.chance(storminess);
    if (weather.strikes('outage of the PDS', 'weather')) weather.takeDown('pds', duration());
    if (weather.strikes('outage of the store', 'weather')) weather.takeDown('store', duration());
    for (const [fault, sign] of [
      ['clock step forward', 1],
      ['clock step back', -1],
    ] as const) {
      if (!weather.strikes(fault, 'weather')) continue;
      const step = sign * weather.lasts(random.spread(100, 5 * MINUTE));
      timeline.step(step);
      journal.note('weather', `The clock was stepped by ${step} ms.`);
    }
    await timeline.sleep(random.between(SECOND, spanOf(world) / 6));
  }
  weather.stormy = false;
}
