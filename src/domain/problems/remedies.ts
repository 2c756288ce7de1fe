import { GROUP_REMEDIES } from './group-remedies.ts';
import { ITEM_REMEDIES } from './item-remedies.ts';
import { REQUEST_REMEDIES } from './request-remedies.ts';
import { SLOT_REMEDIES } from './slot-remedies.ts';
import { VIDEO_REMEDIES } from './video-remedies.ts';

/** Every piece of advice that names a command, a flag, a tool or a button. Stored trails refer to these names. */
export const REMEDIES = {
  ...GROUP_REMEDIES,
  ...ITEM_REMEDIES,
  ...REQUEST_REMEDIES,
  ...SLOT_REMEDIES,
  ...VIDEO_REMEDIES,
};

export type RemedyName = keyof typeof REMEDIES;
