import type { Bluesky } from './bluesky.ts';
import type { Site } from './site.ts';

/** What the steps work with. */
export interface Stage {
  /** The folder whose stack the steps share. */
  site: Site;
  /** Makes another folder with a stack of its own, which is removed at the end. */
  newSite(name: string, channels: Channels): Site;
  /** The `slotline` command of the last release. */
  earlierCommand: string;
  bluesky: Bluesky;
  /** The emulator's address. A real account has none. */
  emulator?: URL;
}

/** Channels as they are written in the settings. By default one is in UTC, has no slots and posts to the test's account. */
export type Channels = Record<string, object>;

export interface Step {
  name: string;
  /** The channels that it needs in the shared stack, and that no other step posts through. */
  channels?: Channels;
  /** Set if no later step could work without it. */
  essential?: true;
  /** Throws if it fails, and otherwise says what it saw. */
  run(stage: Stage): Promise<string>;
}

export class Skipped extends Error {}

/** Ends a step whose work the endpoint did not do. Only an emulator is forgiven that. */
export function endpointLacks({ emulator }: Stage, what: string): never {
  throw emulator ? new Skipped(what) : new Error(what);
}
