import * as z from 'zod';
import * as operations from '../index.ts';
import { MAX_SWAPS } from '../items/swap.ts';
import { headlines } from './headlines.ts';
import { type Offer, offer } from './offer.ts';
import { editedFields, immediateRow, replacement, row } from './row.ts';
import { searchQueue } from './search.ts';

/**
 * All that can be done over HTTP or MCP: each entry is a route, a part of the OpenAPI document and a tool.
 * What reads or writes this machine's files, and what makes tokens, stays on the command line.
 */
export const CATALOG: Record<string, Offer> = {
  channels: offer(operations.channels, {
    scope: 'read',
    description:
      'The time now, and each channel: its time zone, weekly cadence, destination and freshness limit, and whether it is paused or asks for approval.',
  }),
  forecast: offer(operations.forecast, {
    scope: 'read',
    list: 'slots',
    description:
      'Which item goes out in each coming slot. A slot with state "breached" and no itemId is a gap, which one more queued item fills. "channels" counts the gaps and the days of stock, "refusals" lists items that a gate will stop, and "waiting" those that wait for approval or for another item.',
  }),
  queue: offer(searchQueue, {
    scope: 'read',
    list: 'items',
    description:
      'Items in every state: first what is coming, in the order that it will go out. "predictedAt" is when an item will really go; "plannedFor" is only its label. Ask for state "published" to see what has been said.',
  }),
  slots: offer(operations.slots, {
    scope: 'read',
    list: 'slots',
    description: 'Slots and how each ended. By default, the last 7 days and what is planned.',
  }),
  trail: offer(operations.trail, {
    scope: 'read',
    list: 'events',
    description:
      'The story of one slot or item: each change of state, who made it, and which check refused what. For an item it also gives the whole content.',
  }),
  headlines: offer(headlines, {
    scope: 'read',
    post: true,
    httpOnly: true,
    description: "Each item's title, or the start of its text. An id that is not known is left out.",
  }),
  report: offer(operations.report, {
    scope: 'read',
    description:
      'How well slots were filled: fill rate, unaided rate, lateness, and breaches by cause. By default, the last 30 days.',
  }),
  news: offer(operations.news, {
    scope: 'read',
    description:
      'Recent Hacker News stories, most points first, each dated from the article itself. Use one that is "fresh" and not "covered": copy its "source" into a row unchanged, put source.url in the text, and have it go out before "freshUntil".',
  }),
  preview: offer(operations.preview, {
    scope: 'read',
    post: true,
    httpOnly: true,
    fields: { row: row.optional() },
    description: 'Exactly what would be sent for an item, or for a row that has not been added.',
  }),
  add: offer(operations.add, {
    scope: 'write',
    fields: { rows: z.array(row) },
    description:
      'Queues rows, all or none, and says when each will go out. Rows with no time fill the free slots in order. A refusal lists every problem with its row number and check. Rows that are in already are skipped, so it is safe to repeat.',
  }),
  swap: offer(operations.swap, {
    scope: 'write',
    fields: { rows: z.array(replacement).max(MAX_SWAPS) },
    description:
      'Replaces queued items, all or none: the way to get timely posts out before they go stale. Each row names its target in "replaces", or by its "plannedFor" label, and takes its lane and place. It is safe to repeat.',
  }),
  'post-now': offer(operations.postNow, {
    scope: 'write',
    fields: { row: immediateRow },
    description:
      'Publishes one item at once, through the same gates, and answers when it has gone out. It cannot be undone. A session may do it once, and a channel has a daily cap; a dry run or a refusal uses neither.',
  }),
  edit: offer(operations.edit, {
    scope: 'write',
    fields: { fields: editedFields },
    description: 'Changes what an unsent item says, through the gates. It voids any approval.',
  }),
  move: offer(operations.move, {
    scope: 'write',
    description:
      "Changes an unsent item's lane (at, plannedFor, reserve or open) or its place in the lane (top, bottom, before or after).",
  }),
  cancel: offer(operations.cancel, {
    scope: 'write',
    description: 'Takes an unsent item out of the queue. Nothing is deleted, and it can be released again.',
  }),
  hold: offer(operations.hold, {
    scope: 'write',
    httpOnly: true,
    description: 'Sets an unsent item aside until it is released.',
  }),
  release: offer(operations.release, {
    scope: 'write',
    httpOnly: true,
    description: 'Returns a held, cancelled or expired item to its place, through the gates.',
  }),
  approve: offer(operations.approve, {
    scope: 'approve',
    httpOnly: true,
    description: 'Lets an item go out as it now stands, on a channel that asks for approval.',
  }),
  pause: offer(operations.pause, {
    scope: 'write',
    httpOnly: true,
    description: 'Stops a channel, or all. A slot whose time comes during a pause is skipped.',
  }),
  resume: offer(operations.resume, {
    scope: 'write',
    httpOnly: true,
    description: 'Restarts a channel, or all.',
  }),
  resolve: offer(operations.resolve, {
    scope: 'write',
    httpOnly: true,
    description: "Settles an unconfirmed slot on the caller's word.",
  }),
};
