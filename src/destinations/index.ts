import { resolve } from 'node:path';
import type { KeyedTarget, Target } from '../domain/schedule/channel.ts';
import { type BlueskyOptions, blueskyDestination } from './bluesky/destination.ts';
import { folderDestination } from './folder/destination.ts';
import { githubDestination } from './github/destination.ts';
import type { KeyedDestination, KeyedOptions } from './keyed.ts';
import type { Destination } from './port.ts';
import { webhookDestination } from './webhook/destination.ts';

export interface DestinationParts extends BlueskyOptions {
  /** The folder that relative paths in the settings start from. */
  dir: string;
}

export function keyedDestination(target: KeyedTarget, options: KeyedOptions): KeyedDestination {
  switch (target.type) {
    case 'github':
      return githubDestination(target, options);
    case 'webhook':
      return webhookDestination(target, options);
  }
}

function build(target: Target, parts: DestinationParts): Destination {
  switch (target.type) {
    case 'bluesky':
      return blueskyDestination(target, parts);
    case 'folder':
      return folderDestination(resolve(parts.dir, target.path));
    default:
      return keyedDestination(target, parts);
  }
}

/** Keeps one destination per target, so that its login stays at hand between steps. */
export function destinations(parts: DestinationParts): (target: Target) => Destination {
  const built = new Map<string, Destination>();
  return (target) => {
    const id = JSON.stringify(target);
    const destination = built.get(id) ?? build(target, parts);
    built.set(id, destination);
    return destination;
  };
}
