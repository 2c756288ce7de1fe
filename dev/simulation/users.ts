import type { Item } from '../../src/domain/items/item.ts';
import { type Instant, MINUTE, SECOND } from '../../src/domain/time.ts';
import { pause, resume } from '../../src/operations/channels/pause.ts';
import { add } from '../../src/operations/items/add.ts';
import { approve } from '../../src/operations/items/approve.ts';
import { edit } from '../../src/operations/items/edit.ts';
import { move } from '../../src/operations/items/move.ts';
import { cancel, hold, release } from '../../src/operations/items/set-aside.ts';
import { swap } from '../../src/operations/items/swap.ts';
// Intake loads these on first use, and the timeline would not wait for the disk.
import '../../src/domain/recurring/rules.ts';
import '../../src/sources/verify.ts';
import { ask, type Effects, type Request } from './requests.ts';
import { FIRST_SLOT, SLOTS_PER_RUN } from './scenario.ts';
import { type Row, Stock } from './stock.ts';
import type { World } from './world.ts';

const numbered = (rows: Row[]) => rows.map((data, index) => ({ row: index + 1, data }));

const exist = (rows: Row[]): Effects => Object.fromEntries(rows.map(({ id }) => [id, () => true]));

/** People and their agents, who use the real operations. */
export class Users {
  readonly #world: World;
  readonly #stock: Stock;

  constructor(world: World) {
    this.#world = world;
    this.#stock = new Stock(world);
  }

  get #channel() {
    return { channel: this.#world.site.channelOf(this.#world).name };
  }

  /** Imports about enough for the run. Like anyone, they take out the rows that are refused and try again. */
  async stockUp(): Promise<void> {
    const { random, scenario, mirror } = this.#world;
    const near = (index: number) => FIRST_SLOT + index * scenario.gap;
    let rows = Array.from({ length: SLOTS_PER_RUN + random.between(0, 8) }, (_, n) =>
      this.#stock.row(near(n)),
    );
    for (let refused = await this.#add(rows); refused.length > 0; refused = await this.#add(rows))
      rows = rows.filter(({ id }) => !refused.includes(id));
    for (const item of scenario.channel.approval ? mirror.inState('queued') : [])
      if (random.chance(0.7)) await this.#approve(item);
  }

  /** Aims changes at the moments when a slot claims its item, checks it for the last time, sends it and retries. */
  meddle(): void {
    const { random, scenario, timeline } = this.#world;
    const { lead } = scenario.channel;
    for (const at of scenario.times.filter(() => random.chance(0.3))) {
      const moment = at + random.pick([-lead, -3 * SECOND, 0, 0, random.between(-lead, MINUTE)]);
      timeline.at(moment + random.between(-200, 200)).then(() => this.#change(at));
    }
  }

  async #change(at: Instant): Promise<unknown> {
    const { random, mirror, scenario, timeline } = this.#world;
    const queued = mirror.inState('queued');
    const held = [...mirror.slots.values()].find((slot) => slot.at === at)?.itemId;
    const item = mirror.items.get(held ?? '') ?? queued[0];
    const aside = random.pick(mirror.inState('held', 'cancelled', 'expired'));
    const restock = () => this.#add([this.#stock.row(at), this.#stock.row(at + scenario.gap)]);
    if (!item) return restock();
    const { id } = item;
    if (item.content.repeat && random.chance(0.5)) return this.#stopAll(id);

    return random.pick<() => Promise<unknown>>([
      restock,
      () => this.#ask('cancel', (on) => cancel(on, { id }), { [id]: ({ state }) => state === 'cancelled' }),
      () => this.#ask('hold', (on) => hold(on, { id }), { [id]: ({ state }) => state === 'held' }),
      () => {
        const text = this.#stock.text(id, item.content.source?.url);
        const isEdited = ({ content }: Item) => content.text === text;
        return this.#ask('edit', (on) => edit(on, { id, fields: { text } }), { [id]: isEdited });
      },
      () => {
        const placement = this.#stock.placement();
        const isMoved = (moved: Item) => Object.keys(placement).every((lane) => lane in moved.placement);
        return this.#ask('move', (on) => move(on, { id, ...placement, force: true }), { [id]: isMoved });
      },
      () => {
        const replaces = (queued[0] ?? item).id;
        const rows = [{ ...this.#stock.content(at), replaces }];
        const effects: Effects = { ...exist(rows), [replaces]: ({ state }) => state === 'held' };
        return this.#ask(
          'swap',
          (on) => swap(on, { rows: numbered(rows), force: true, ...this.#channel }),
          effects,
        );
      },
      () => {
        if (!aside) return this.#approve(queued[0] ?? item);
        const isBack = ({ state }: Item) => state === 'queued' || state === 'claimed';
        return this.#ask('release', (on) => release(on, { id: aside.id, force: true }), {
          [aside.id]: isBack,
        });
      },
      async () => {
        await this.#ask('pause', (on) => pause(on, this.#channel));
        await timeline.sleep(random.spread(100, 2 * scenario.gap));
        await this.#ask('resume', (on) => resume(on, this.#channel));
      },
    ])();
  }

  async #stopAll(id: string): Promise<void> {
    const { random, timeline, scenario } = this.#world;
    await this.#ask('hold or cancel all', (on) => random.pick([hold, cancel])(on, { id, all: true }));
    await timeline.sleep(random.spread(100, 3 * scenario.gap));
    await this.#ask('release all', (on) => release(on, { id, all: true, force: true }));
  }

  #add = (rows: Row[]) =>
    this.#ask('add', (on) => add(on, { rows: numbered(rows), force: true, ...this.#channel }), exist(rows));

  #approve = ({ id, content }: Item) =>
    this.#ask('approve', (on) => approve(on, { id, all: Boolean(content.repeat), force: true }), {
      [id]: ({ approved }) => approved === true,
    });

  #ask = (verb: string, request: Request, effects?: Effects) => ask(this.#world, verb, request, effects);
}
