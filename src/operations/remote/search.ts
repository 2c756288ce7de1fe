import * as z from 'zod';
import { query } from '../operation.ts';
import { queue } from '../reports/queue.ts';
import type { ItemView } from '../views.ts';

/** The queue, narrowed before it is paged, so that a caller need not read every page to find one item. */
export const searchQueue = query(
  queue.schema.extend({
    search: z.string().optional().describe('Only items whose id, title or text holds this, in any case.'),
    approved: z.boolean().optional().describe('Only items that are approved, or only those that are not.'),
  }),
  async (runtime, { search = '', approved, ...input }) => {
    const answer = await queue(runtime, input);
    const sought = folded(search);
    const items = answer.items.filter(
      (item) => item.approved === (approved ?? item.approved) && (!sought || wordsOf(item).includes(sought)),
    );
    return { ...answer, items };
  },
);

const folded = (text: string): string => text.normalize('NFKC').toLowerCase();

const wordsOf = ({ id, title = '', text, thread = [] }: ItemView): string =>
  folded([id, title, text, ...thread.map((post) => post.text)].join('\n'));
