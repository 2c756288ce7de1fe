import type { Item } from '../items/item.ts';
import { remedy, say } from '../problems/sentence.ts';
import type { Channel } from '../schedule/channel.ts';
import { type Gate, wait } from './gate.ts';

const needsApproval = ({ approved }: Item, channel: Channel): boolean => channel.approval && !approved;

/** Refuses nothing. Where the channel asks for approval, an item waits until it has it, and an edit voids it. */
export const approval: Gate = {
  name: 'approval',
  title: 'not approved',
  mayWait: needsApproval,
  check: (item, { channel }) =>
    needsApproval(item, channel)
      ? wait('not_approved', say`It is not approved. ${remedy('approve', item.id)}`)
      : undefined,
};
