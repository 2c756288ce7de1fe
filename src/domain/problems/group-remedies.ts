import type { Advice } from './faces.ts';

/** What to do about a cross-post. */
export const GROUP_REMEDIES = {
  reach_group: () => ({
    cli: 'Pass --all to reach every channel.',
    api: 'Send "all": true to reach every channel.',
    console: '',
  }),
  give_variant: ({ id }) => ({
    cli: `It can differ in this channel alone, under "variants": {"${id}": {...}}, where a null leaves a field out.`,
    console: '',
  }),
} satisfies Record<string, Advice>;
