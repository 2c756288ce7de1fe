import { kept } from '../data/kept.ts';
import type { When } from '../ui/when.tsx';
import type { Draft } from './draft.ts';

// What has been typed and is not yet on the server.

export interface Unsent {
  /** Its item's id. With one of its own, a second try cannot add it twice, and is never mistaken for an earlier post. */
  id: string;
  draft: Draft;
  when: When;
  /** The names of the other channels that it goes to. */
  also?: string[];
}

export const unsentIn = (channel: string) => kept<Unsent>(`draft.${channel}`);

export interface Unsaved {
  /** The item as it was at the first keystroke, and its version then. */
  from: Draft;
  version: string;
  /** Whether it is for the item's other channels and occurrences too. */
  all?: boolean;
  draft: Draft;
}

export const unsavedOf = (id: string) => kept<Unsaved>(`edit.${id}`);
