import { isDeepStrictEqual } from 'node:util';
import type { Item } from '../../../src/domain/items/item.ts';
import { timeOfDay } from '../journal.ts';
import { checkStatuses } from '../mastodon/oracle.ts';
import { hasEnded } from '../mirror.ts';
import { POST } from '../pds.ts';
import { firstIdOf, itemIdIn } from '../stock.ts';
import type { World } from '../world.ts';
import { checkNothingLeft, underFirstName } from './renames.ts';

/** The item that each slot is expected to publish, by the slot's id. */
export type Forecast = Map<string, string | null>;

/** When nothing is left to happen: the store's own rows against the PDS's own records. */
export async function checkAftermath(world: World, forecast: Forecast | undefined): Promise<void> {
  const { mirror, journal, scenario, landed, store } = world;
  const slots = [...mirror.slots.values()];
  for (const at of scenario.times)
    journal.check(
      'G3',
      slots.some((slot) => slot.at === at),
      `The slot at ${timeOfDay(at)} has no row.`,
    );
  for (const slot of slots) {
    journal.check('G3', hasEnded(slot), `${slot.id} is still ${slot.state}.`);
    journal.count(`slots: ${[slot.state, slot.reason].filter(Boolean).join(', ')}`);
    if (!forecast) continue;
    const expected = forecast.get(slot.id) ?? null;
    const sent = landed.find(({ slotId }) => slotId === slot.id)?.itemId ?? null;
    journal.check('G7', sent === expected, `${slot.id} sent ${sent}, and the forecast said ${expected}.`);
  }

  await checkNothingLeft(world);

  for (const item of mirror.items.values()) {
    const { id } = item;
    if (world.mastodon) checkStatuses(world, world.mastodon, item);
    else checkRecords(world, item);
    const row = await store.get({ table: 'queue', pk: `item#${id}`, sk: 'item' });
    const isKept = isDeepStrictEqual(underFirstName(row?.data ?? {}), underFirstName(item));
    journal.check('G9', isKept, `The store does not hold the last write to ${id}.`);
  }
}

function checkRecords({ journal, pds, mirror }: World, item: Item): void {
  const posts = [...pds.records.values()].filter(({ collection }) => collection === POST);
  const { id, state, uri } = item;
  // An item's occurrences have one text, so their posts are counted together.
  const own = posts.filter(({ value }) => itemIdIn(String(value.text)) === firstIdOf(id));
  const out = mirror.inState('published').filter((other) => firstIdOf(other.id) === firstIdOf(id));
  const expected = out.reduce((sum, { content }) => sum + 1 + (content.thread?.length ?? 0), 0);
  journal.check(
    'G1',
    own.length === expected,
    `${id} is ${state}, and the PDS has ${own.length} posts of it.`,
  );
  const isItsOwn =
    own.some((post) => post.uri === uri && !post.value.reply) &&
    !out.some((other) => other !== item && other.uri === uri);
  journal.check(
    'G3',
    state === 'published' ? isItsOwn : uri === undefined,
    `${id} names ${uri}, which is not its post.`,
  );
}
