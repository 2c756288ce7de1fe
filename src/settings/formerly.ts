import type * as z from 'zod';
import type { Channel } from '../domain/schedule/channel.ts';
import { slotIdIn } from '../domain/schedule/rename.ts';
import { parseSlotId } from '../domain/slot-run/slot.ts';

type Channels = Map<string, Channel>;

/** The channel that was once called `name`. */
export const successorOf = (channels: Channels, name: string): Channel | undefined =>
  channels.has(name) ? undefined : [...channels.values()].find(({ formerly }) => formerly.includes(name));

export const presentName = (channels: Channels, name: string): string =>
  successorOf(channels, name)?.name ?? name;

/** An id that is no slot's stays as it is. */
export const presentSlotId = (channels: Channels, id: string): string =>
  slotIdIn(presentName(channels, parseSlotId(id)?.channel ?? ''), id);

/** A former name must lead to one channel, and no channel may still go by it. */
export function checkFormerNames(channels: Channels, context: z.RefinementCtx): void {
  const successors = new Map<string, string>();
  for (const { name, formerly } of channels.values()) {
    const complain = (message: string) =>
      context.addIssue({ code: 'custom', path: [name, 'formerly'], message });
    for (const former of formerly) {
      const rival = successors.get(former);
      if (channels.has(former))
        complain(`"${former}" is still a channel. Use a name again only after the rename has taken effect.`);
      else if (rival) complain(`"${former}" is already given as a former name of ${rival}.`);
      successors.set(former, name);
    }
  }
}
