import type { Advice } from './faces.ts';

/** What to do about a cross-post, a reply or a repost. */
export const GROUP_REMEDIES = {
  reach_group: () => ({
    cli: 'Pass --all to reach every channel.',
    api: 'Send "all": true to reach every channel.',
    console: '',
  }),
  own_reference: ({ id }) => ({
    cli: `In a cross-post, give this channel its own under "variants": {"${id}": {...}}, or a null to leave it out.`,
    console: '',
  }),
  change_reference: () => ({
    cli: 'Edit "replyTo" or "repost", then release the item.',
    console: 'Name another post, then release the item.',
  }),
  cancel_instead: ({ id, call }) => ({
    cli: `${call(`cancel ${id}`)} withdraws it.`,
    api: `${call('cancel')} withdraws it.`,
    console: 'Cancel it instead.',
  }),
} satisfies Record<string, Advice>;
