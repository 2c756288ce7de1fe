import { parseCadenceTime } from '../../src/domain/schedule/cadence.ts';
import type { Channel } from '../../src/domain/schedule/channel.ts';
import { HOUR, type Instant, MINUTE, SECOND } from '../../src/domain/time.ts';
import type { Settings } from '../../src/settings/schema.ts';
import { timeOfDay } from './journal.ts';
import { FIRST_SLOT, type Scenario } from './scenario.ts';
import type { World } from './world.ts';

/** The name that a channel has once it is renamed. The oracles go on knowing it by its first. */
export const RENAMED = 'renamed_';

export const firstName = (text: string): string => text.replaceAll(RENAMED, '');

const SECOND_SERVICE = 'http://127.0.0.1:2';

const someTime = ({ random, scenario }: World): Instant => random.pick(scenario.times) ?? FIRST_SLOT;

/** Makes a scenario that of a second channel, on another PDS. */
export function asSecondChannel(scenario: Scenario): Scenario {
  const destination = { ...scenario.channel.destination, service: SECOND_SERVICE };
  return { ...scenario, channel: { ...scenario.channel, name: 'toots', destination } };
}

/** One installation: its channels, and the settings that a function or a command gets if it starts now. */
export class Site {
  readonly worlds: World[] = [];
  readonly #base: Settings;
  readonly #channels = new Map<World, Channel>();

  constructor(base: Settings) {
    this.#base = base;
  }

  add(world: World): void {
    this.worlds.push(world);
    this.#channels.set(world, world.scenario.channel);
  }

  get settings(): Settings {
    return {
      ...this.#base,
      channels: new Map([...this.#channels.values()].map((each) => [each.name, each])),
    };
  }

  channelOf = (world: World): Channel => this.#channels.get(world) ?? world.scenario.channel;

  /** The world whose channel, by either name, a slot's id or a partition's key belongs to. */
  worldNamedIn = (text: string): World | undefined =>
    this.worlds.find(({ scenario }) => text.includes(scenario.channel.name));

  worldServedAt = ({ origin }: URL): World | undefined =>
    this.worlds.find(({ scenario }) => scenario.channel.destination.service === origin);

  /** Like a user's change, it is aimed at a moment when a slot opens, sends or retries. */
  async renameAtSomeSlot(world: World): Promise<void> {
    const { name } = world.scenario.channel;
    await this.#changeAtSomeSlot(world, 'rename', () => ({ name: RENAMED + name, formerly: [name] }));
  }

  async changeSettingsAtSomeSlots(world: World): Promise<void> {
    const { random, scenario } = world;
    const cadence = (times: Instant[], { timezone }: Pick<Channel, 'timezone'>) => {
      const offset = timezone === 'UTC' ? 0 : 9 * HOUR;
      return times.flatMap((at) => {
        const time = parseCadenceTime(`mon ${timeOfDay(at + offset).slice(0, 8)}`);
        return time ? { ...time, ...(scenario.tipTimes.has(at) && { category: 'tips' }) } : [];
      });
    };
    let times = scenario.times;
    await Promise.all([
      this.#changeAtSomeSlot(world, 'lead', () => ({ lead: random.pick([0, 20 * SECOND, 3 * MINUTE]) })),
      this.#changeAtSomeSlot(world, 'time zone', () => {
        const timezone = 'Asia/Tokyo';
        return { timezone, slots: cadence(times, { timezone }) };
      }),
      this.#changeAtSomeSlot(world, 'cadence', (channel) => {
        // The oracles know a slot's category by its time alone, so a time for tips stays.
        const picked = someTime(world);
        const moved = scenario.tipTimes.has(picked) ? picked - scenario.gap : picked;
        // The oracles ask for a row only at the times that were in the cadence all along.
        scenario.times = scenario.times.filter((at) => at !== moved);
        times = [...scenario.times, moved + 5 * SECOND];
        return { slots: cadence(times, channel) };
      }),
    ]);
  }

  async #changeAtSomeSlot(world: World, what: string, change: (channel: Channel) => Partial<Channel>) {
    const { random, scenario, timeline, journal, weather } = world;
    const { lead } = scenario.channel;
    const offset = random.pick([-lead, -3 * SECOND, 0, 0, random.between(-lead, MINUTE)]);
    await timeline.at(someTime(world) + offset + random.between(-200, 200));
    const channel = this.channelOf(world);
    this.#channels.set(world, { ...channel, ...change(channel) });
    journal.count(`settings changed: ${what}`);
    journal.note('settings', `Changed the ${what} of ${channel.name}.`);
    weather.lasts(0);
  }
}
