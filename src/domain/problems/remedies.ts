import { ITEM_REMEDIES } from './item-remedies.ts';

/** Every piece of advice that names a command, a flag, a tool or a button. */
export const REMEDIES = { ...ITEM_REMEDIES };

export type RemedyName = keyof typeof REMEDIES;
