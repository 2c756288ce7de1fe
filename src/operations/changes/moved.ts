import * as z from 'zod';
import { headlineOf, shortened } from '../../domain/items/headline.ts';
import type { MovedItem } from '../../domain/planning/side-effects.ts';
import { instantView, maybeTime } from '../views.ts';
import type { Effects } from './announcements.ts';

const LISTED = 20;
const TEXT_LENGTH = 60;
const NEVER = Number.MAX_SAFE_INTEGER;

export const movedSchema = z
  .object({
    count: z.number(),
    partial: z
      .boolean()
      .describe(
        'True in a long queue: only its front and the items near the change are counted, and far times are estimates.',
      ),
    later: z.number(),
    earlier: z.number(),
    items: z
      .array(
        z.object({ id: z.string(), channel: z.string(), text: z.string(), from: maybeTime, to: maybeTime }),
      )
      .describe(`The ${LISTED} soonest. A time is null where no slot is expected to send the item.`),
  })
  .describe('The other items that this change gives another time.');

export type MovedView = z.output<typeof movedSchema>;

export function movedView(effects: Effects[]): MovedView {
  const moved = effects.flatMap((each) => each.moved);
  const later = moved.filter(({ from = NEVER, to = NEVER }) => to > from).length;
  const soonest = ({ from = NEVER, to = NEVER }: MovedItem) => Math.min(from, to);
  const listed = moved.toSorted((a, b) => soonest(a) - soonest(b)).slice(0, LISTED);
  return {
    count: moved.length,
    partial: effects.some(({ mayMoveMore }) => mayMoveMore),
    later,
    earlier: moved.length - later,
    items: listed.map(({ item: { id, channel, content }, from, to }) => ({
      id,
      channel,
      text: shortened(headlineOf(content), TEXT_LENGTH),
      from: instantView(from),
      to: instantView(to),
    })),
  };
}
