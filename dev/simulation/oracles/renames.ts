import { isDeepStrictEqual } from 'node:util';
import type { Item } from '../../../src/domain/items/item.ts';
import type { ChannelState } from '../../../src/domain/schedule/channel.ts';
import type { Slot } from '../../../src/domain/slot-run/slot.ts';
import type { Write } from '../../../src/store/engine/port.ts';
import { Actor } from '../actor.ts';
import { firstName, RENAMED } from '../site.ts';
import type { World } from '../world.ts';
import { checkCommit } from './commits.ts';

/** A value as it would be stored under its channel's first name. */
export const underFirstName = <T>(value: T): T => JSON.parse(firstName(JSON.stringify(value)));

/** A cross-post's ids hold the names of channels, and stay as they are in a rename. */
const isOfItem = ({ key }: Write): boolean => /^(item|group)#/.test(key.pk);

/** Hands each part of a commit to the oracles of its channel. Only a cross-post's has more than one part. */
export function checkAnyCommit(actor: Actor, writes: Write[]): void {
  const { site } = actor.world;
  const worlds = new Set(
    writes.flatMap((write) => (isOfItem(write) ? [] : (site.worldNamedIn(write.key.pk) ?? []))),
  );
  const [first = actor.world] = worlds;
  if (worlds.size < 2) checkPart(actor, first, writes);
  else
    for (const world of worlds)
      checkPart(
        actor,
        world,
        writes.filter(({ key }) => (site.worldNamedIn(key.pk) ?? first) === world),
      );
}

/** One that only moves rows to a new name must change nothing else. */
function checkPart(actor: Actor, world: World, writes: Write[]): void {
  const named = writes.filter((write) => !isOfItem(write) && world.site.worldNamedIn(write.key.pk));
  const underNewName = named.filter(({ key }) => key.pk.includes(RENAMED)).length;
  const isRenamed = world.site.channelOf(world).name.includes(RENAMED);
  const clearsUp =
    isRenamed && writes.every(({ kind, key }) => kind !== 'put' && !key.pk.startsWith('slots#'));
  if (clearsUp || (underNewName > 0 && underNewName < named.length)) checkCarried(actor, world, writes);
  else {
    const own = world === actor.world ? actor : new Actor(world, actor.name, actor);
    checkCommit(own, underNewName > 0 ? underFirstName(writes) : writes);
    actor.lastWrite = own.lastWrite ?? actor.lastWrite;
  }
}

function checkCarried({ name }: Actor, { mirror, journal }: World, writes: Write[]): void {
  const isSame = (a: object, b?: object) => isDeepStrictEqual(underFirstName(a), underFirstName(b ?? {}));
  for (const write of writes) {
    if (write.kind !== 'put') continue;
    const { pk, sk } = write.key;
    if (pk.startsWith('item#') && sk === 'item') {
      const item = underFirstName(write.data as Item);
      journal.check('G9', isSame(item, mirror.items.get(item.id)), `The rename changed ${item.id}.`);
      journal.count(`carried by a rename: items that were ${item.state}`);
    } else if (pk.startsWith('slots#')) {
      const slot = underFirstName(write.data as Slot);
      const { restarts, timerAt } = slot;
      const before = mirror.slots.get(slot.id);
      journal.check('G3', isSame(slot, { ...before, restarts, timerAt }), `The rename changed ${slot.id}.`);
      journal.note(name, `${slot.id.slice(-7)}: carried while ${slot.state}.`);
      journal.count(`carried by a rename: slots that were ${slot.state}`);
    } else if (pk.includes(RENAMED) && sk === 'state') {
      const paused = (write.data as ChannelState).pauses.some(({ until }) => until === undefined);
      journal.check('G9', paused === mirror.paused, 'The rename paused or resumed the channel.');
    } else if (sk === 'send') journal.count('carried by a rename: sends in doubt');
  }
}

/** In the end, a channel's slots and items are all under its present name. */
export async function checkNothingLeft(world: World): Promise<void> {
  const { site, store, journal, scenario } = world;
  const { name } = scenario.channel;
  if (site.channelOf(world).name === name) return;
  const items = await store.query({ table: 'queue', pk: `items#${name}` });
  const slots = await store.query({ table: 'slots', pk: `slots#${name}` });
  const rules = await store.query({ table: 'queue', pk: `recurrences#${name}` });
  journal.check(
    'G9',
    items.length + slots.length + rules.length === 0,
    `Rows are left under the old name, ${name}.`,
  );
}
