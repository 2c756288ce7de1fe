import type { Migration } from '../migration.ts';
import { codes } from './codes.ts';
import { hintKey } from './hint-key.ts';
import { slotPreparation } from './slot-preparation.ts';

/** Oldest first: each is given a row as those before it left it. None is ever taken out, as exports last. */
export const MIGRATIONS: Migration[] = [slotPreparation, hintKey, codes];
