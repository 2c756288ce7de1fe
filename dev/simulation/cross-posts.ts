import type { Item } from '../../src/domain/items/item.ts';
import { type Instant, MINUTE, SECOND } from '../../src/domain/time.ts';
import { add } from '../../src/operations/items/add.ts';
import { approve } from '../../src/operations/items/approve.ts';
import { edit } from '../../src/operations/items/edit.ts';
import { cancel, hold } from '../../src/operations/items/set-aside.ts';
import { ask, type Effects } from './requests.ts';
import { Stock } from './stock.ts';
import type { World } from './world.ts';

/** Someone who posts to every channel of a run at once, and changes such posts as a whole. */
export class CrossPoster {
  readonly #world: World;
  readonly #stock: Stock;
  readonly #groups: string[] = [];
  readonly #channels: string[];

  constructor(world: World) {
    this.#world = world;
    this.#stock = new Stock(world);
    this.#channels = world.site.worlds.map(({ scenario }) => scenario.channel.name);
  }

  /** Before the other stock, so that some of these get a slot. */
  async stockUp(): Promise<void> {
    for (let count = 0; count < 5; count++) await this.#add();
  }

  /** Like other changes, these are aimed at the moments when a slot of either channel opens or sends. */
  meddle(): void {
    const { random, timeline, site } = this.#world;
    const moments = site.worlds.flatMap(({ scenario: { times, channel } }): Instant[] =>
      times
        .slice(0, 8)
        .map((at) => at + random.pick([-channel.lead, -3 * SECOND, 0, random.between(0, MINUTE)])),
    );
    for (const at of moments.filter(() => random.chance(0.25)))
      timeline.at(at + random.between(-200, 200)).then(() => this.#change());
  }

  /** Each was taken for all of its channels or for none. The other oracles see to it that none went out twice. */
  check(): void {
    const { site, journal } = this.#world;
    for (const group of this.#groups) {
      const items = site.worlds.flatMap(({ mirror }) =>
        [...mirror.items.values()].filter((item) => item.group === group),
      );
      const isWhole =
        items.length === 0 || items.map(({ channel }) => channel).join() === this.#channels.join();
      journal.check('G9', isWhole, `The cross-post ${group} has ${items.length} items.`);
      const sent = items.filter(({ state }) => state === 'published').length;
      if (items.length > 0) journal.count(`cross-posts: published in ${sent} of ${items.length} channels`);
    }
  }

  /** An item's text begins with its id, so each channel has a text of its own. */
  #variants(group: string, isThread = false) {
    const text = (channel: string) => this.#stock.text(`${group}@${channel}`);
    const variantOf = (channel: string) => ({
      text: text(channel),
      ...(isThread && { thread: [text(channel)] }),
    });
    return Object.fromEntries(this.#channels.map((channel) => [channel, variantOf(channel)]));
  }

  #each = (group: string, holds: (item: Item) => boolean): Effects =>
    Object.fromEntries(this.#channels.map((channel) => [`${group}@${channel}`, holds]));

  async #add(): Promise<void> {
    const { random } = this.#world;
    const id = `x${this.#groups.length + 1}`;
    this.#groups.push(id);
    const variants = this.#variants(id, random.chance(0.3));
    const data = {
      id,
      channels: this.#channels,
      variants,
      ...(random.chance(0.4) && this.#stock.placement()),
    };
    const request = { rows: [{ data }], force: true };
    await ask(
      this.#world,
      'add of a cross-post',
      (on) => add(on, request),
      this.#each(id, () => true),
    );
  }

  async #change(): Promise<unknown> {
    const { random, site } = this.#world;
    const id = random.pick(this.#groups) ?? '';
    // One that has gone out in a channel stays as it is there.
    const unlessOut = (holds: (item: Item) => boolean) =>
      this.#each(id, (item) => item.state === 'published' || holds(item));
    const whole = { id, all: true };
    const variants = this.#variants(id);
    const changes = [
      () =>
        ask(
          this.#world,
          'cancel of a group',
          (on) => cancel(on, whole),
          unlessOut(({ state }) => state === 'cancelled'),
        ),
      () =>
        ask(
          this.#world,
          'hold of a group',
          (on) => hold(on, whole),
          unlessOut(({ state }) => state === 'held'),
        ),
      () =>
        ask(
          this.#world,
          'approve of a group',
          (on) => approve(on, { ...whole, force: true }),
          unlessOut(({ approved }) => approved === true),
        ),
    ];
    // These name the channels, and the oracles know them by their first names.
    const byName = [
      () => this.#add(),
      () =>
        ask(
          this.#world,
          'edit of a group',
          (on) => edit(on, { ...whole, fields: { variants }, force: true }),
          unlessOut(({ channel, content }) => content.text === variants[channel]?.text),
        ),
    ];
    const isRenamed = this.#channels.some((name) => !site.settings.channels.has(name));
    return random.pick(isRenamed ? changes : [...changes, ...byName])?.();
  }
}
