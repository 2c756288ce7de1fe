import pMap from 'p-map';
import * as z from 'zod';
import { feedKey } from '../../domain/feeds/address.ts';
import { worded } from '../../domain/problems/finding.ts';
import { remedy, say } from '../../domain/problems/sentence.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { readFeedState } from '../../store/rows/feeds.ts';
import { listItems } from '../../store/rows/items.ts';
import { ifRenamed } from '../channels/stranded.ts';
import { failingWords } from '../feeds/notices.ts';
import { defineOperation } from '../operation.ts';
import { lookAhead } from '../reports/look-ahead.ts';
import { channelFilter, channelsIn } from '../scope.ts';
import { instantView, maybeText, maybeTime, problemsSchema } from '../views.ts';
import { needsAhead } from './ahead.ts';
import { heldNeeds } from './held.ts';
import { NEED_CODES, type Need, URGENCIES } from './need.ts';
import { sendingNeeds } from './sending.ts';
import { videoNeeds } from './videos.ts';

const AT_ONCE = 8;

const needSchema = z.object({
  code: z.enum(NEED_CODES),
  urgency: z.enum(URGENCIES),
  channel: z.string(),
  message: z.string(),
  remedies: z.array(z.string()),
  check: maybeText,
  other: problemsSchema.element.shape.other.unwrap().nullable(),
  at: maybeTime.describe('When it happened, or by when it must be seen to.'),
  itemId: maybeText,
  text: maybeText.describe("That item's title, or the start of its text."),
  slotId: maybeText,
  count: z.number().nullable().describe('Of the items or slots that it stands for.'),
});

/** It reads the front of each queue and no more, so its cost does not grow with the stock. */
export const needs = defineOperation(
  {
    name: 'needs',
    summary: 'List all that needs attention, most urgent first, each with what to do.',
    scope: 'read',
    input: { channel: channelFilter },
    output: { needs: z.array(needSchema) },
    stamped: true,
  },
  async (runtime, { channel: name }) => {
    const channels = await channelsIn(runtime, name);
    const ofChannel = async (channel: Channel) =>
      (await needsOf(runtime, channel)).map((need) => ({ ...need, channel: channel.name }));
    const found = [
      ...(await pMap(channels, ofChannel, { concurrency: AT_ONCE })).flat(),
      ...(await feedNeeds(runtime, name)),
    ];
    found.sort(
      (a, b) =>
        URGENCIES.indexOf(a.urgency) - URGENCIES.indexOf(b.urgency) ||
        NEED_CODES.indexOf(a.code) - NEED_CODES.indexOf(b.code) ||
        (a.at ?? 0) - (b.at ?? 0),
    );
    return {
      needs: found.map((need) => {
        const { code, urgency, channel, at, message, remedies = [], ...facts } = worded(runtime.face, need);
        const { check = null, other = null, itemId = null, text = null, slotId = null, count = null } = facts;
        return {
          code,
          urgency,
          channel,
          message: message.trim(),
          remedies,
          check,
          other,
          at: instantView(at),
          itemId,
          text,
          slotId,
          count,
        };
      }),
    };
  },
);

async function needsOf(runtime: Runtime, channel: Channel): Promise<Need[]> {
  if (channel.removed) return stranded(runtime, channel);
  const [sending, held, outlook] = await Promise.all([
    sendingNeeds(runtime, channel),
    heldNeeds(runtime, channel),
    lookAhead(runtime, channel),
  ]);
  return [
    ...sending,
    ...held,
    ...(await videoNeeds(runtime, outlook)),
    ...needsAhead(outlook, runtime.clock.now()),
  ];
}

async function stranded({ store }: Runtime, { name }: Channel): Promise<Need[]> {
  const queued = await listItems(new Transaction(store), name, 'queued', 1);
  const message = `The channel has left the settings, and nothing will send its queue. ${ifRenamed(name)} Otherwise put it back, or cancel its items.`;
  return queued.map(() => ({ code: 'stranded_stock', urgency: 'soon', message }));
}

/** A feed is listed once, under the channel that was asked for or else its first. */
async function feedNeeds({ settings, store, clock }: Runtime, name: string | undefined) {
  const tx = new Transaction(store, { readOnly: true });
  const feeds = settings.feeds.filter(({ channels }) => name === undefined || channels.includes(name));
  const each = await pMap(
    feeds,
    async (feed): Promise<(Need & { channel: string })[]> => {
      const { trouble } = await readFeedState(tx, feedKey(feed.url));
      if (!trouble) return [];
      const words = say`${failingWords(feed, trouble, clock.now())} ${remedy('mend_feed')}`;
      return [
        {
          code: 'feed_failing',
          urgency: 'soon',
          channel: name ?? feed.channels[0] ?? '',
          at: trouble.since,
          ...words,
        },
      ];
    },
    { concurrency: AT_ONCE },
  );
  return each.flat();
}
