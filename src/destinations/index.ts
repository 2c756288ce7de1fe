import type { Target } from '../domain/schedule/channel.ts';
import type { DestinationParts, Kind } from './kind.ts';
import * as kinds from './kinds.ts';
import type { Destination } from './port.ts';

export const KINDS: ReadonlyMap<string, Kind> = new Map(Object.entries<Kind>({ ...kinds }));

export function kindOf({ type }: Target): Kind {
  const kind = KINDS.get(type);
  if (!kind) throw new Error(`This version of Slotline has no destination of the type "${type}".`);
  return kind;
}

export const placeOf = (target: Target): string => kindOf(target).placeOf(target);

/** Keeps one destination per target, so that its login stays at hand between steps. */
export function destinations(parts: DestinationParts): (target: Target) => Destination {
  const opened = new Map<string, Destination>();
  return (target) => {
    const id = JSON.stringify(target);
    const destination = opened.get(id) ?? open(target, parts);
    opened.set(id, destination);
    return destination;
  };
}

const open = (target: Target, parts: DestinationParts): Destination => ({
  ...kindOf(target).open(target, parts),
  videos: async () => (await parts.attachments?.videoKind(target.type))?.open(target, parts),
});
