import { type Gate, wait } from '../../src/domain/gates/gate.ts';
import type { Item } from '../../src/domain/items/item.ts';

const LIFTED = Date.parse('2027-01-05T10:00:00Z');

const isEmbargoed = ({ content }: Item) => content.text.includes('#launch');

/** A toy gate, written by the recipe: nothing about the launch goes out before it. */
export const embargo: Gate = {
  name: 'embargo',
  title: 'under embargo',
  mayWait: isEmbargoed,
  check: (item, { sendAt }) =>
    isEmbargoed(item) && sendAt < LIFTED
      ? wait('embargoed', 'The launch is still a secret.', { until: LIFTED })
      : undefined,
};
