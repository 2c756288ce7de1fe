import pMap from 'p-map';
import * as z from 'zod';
import { Failure } from '../../domain/errors.ts';
import { feedName } from '../../domain/feeds/address.ts';
import { type Feed, type FeedEntry, newestFirst } from '../../domain/feeds/feed.ts';
import { DEFAULT_TEMPLATE, postFor } from '../../domain/feeds/template.ts';
import { finding } from '../../domain/problems/finding.ts';
import { remedy, say } from '../../domain/problems/sentence.ts';
import { sortable } from '../../domain/time.ts';
import { channelNamesIn } from '../../intake/cross-posts/channels.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { channelNamed } from '../../settings/schema.ts';
import { fetchFeed } from '../../sources/feeds/fetch-feed.ts';
import { takenShape } from '../changes/intake.ts';
import { add } from '../items/add.ts';
import { defineOperation } from '../operation.ts';
import { channelsIn } from '../scope.ts';
import { leftWords } from './notices.ts';
import { entryId, hasEntry } from './queue-entry.ts';
import { isLinked, leftEntry, NO_LINK, type Taken, takeEntries } from './take-entries.ts';
import { leftSchema, leftView } from './views.ts';

type Route = Omit<Feed, 'every'>;

export const importFeed = defineOperation(
  {
    name: 'import-feed',
    summary: "Take in all of a feed's entries, as history or as new.",
    scope: 'write',
    faces: ['cli'],
    asksLimits: true,
    input: {
      /** The feed's address or, with `bytes`, the name of the file that it was saved in. */
      from: z.string(),
      bytes: z.instanceof(Uint8Array).optional(),
      as: z.enum(['history', 'new']).optional(),
      channel: z.string().optional(),
    },
    output: { ...z.object(takenShape).omit({ moved: true }).shape, left: leftSchema },
  },
  async (runtime, { from, bytes, as, channel }) => {
    const entries = await entriesFrom(runtime, from, bytes);
    if (!as) {
      const words = say`It is a feed, and its entries may have been posted already. ${remedy('say_if_published')}`;
      throw new Failure('refused', [{ file: feedName(from), ...finding('maybe_published', words) }]);
    }
    const route = await routeOf(runtime, from, channel);
    const { items, left, skipped } = await (as === 'new' ? takeEntries : asHistory)(runtime, route, entries);
    return {
      added: items.length,
      updated: 0,
      skipped,
      items: items.map((item) => ({ ...item, outcome: 'added' as const })),
      left: leftView(runtime, left),
      warnings: left.length > 0 ? [finding('entries_left', leftWords(from, left))] : [],
    };
  },
);

async function entriesFrom({ settings, clock, fetch }: Runtime, from: string, bytes?: Uint8Array) {
  const file = feedName(from);
  const answer = bytes ? undefined : await fetchFeed(from, { ...settings, fetch }, clock.now());
  if (answer?.kind === 'failed') throw new Failure('outside', [{ file, ...answer.cause }]);
  const { readDocument } = await import('../../sources/feeds/document.ts');
  const entries = readDocument(
    answer?.kind === 'fetched' ? answer.document : { bytes: bytes ?? new Uint8Array() },
  );
  if ('code' in entries) throw new Failure('refused', [{ file, ...entries }]);
  return entries;
}

/** A feed that is in the settings keeps its template and, unless one is named, its channels. */
async function routeOf(runtime: Runtime, url: string, channel: string | undefined): Promise<Route> {
  const { feeds, channels: all } = runtime.settings;
  const feed = feeds.find((each) => each.url === url);
  const template = feed?.template ?? DEFAULT_TEMPLATE;
  if (feed && channel === undefined) return feed;
  const names = channel === undefined ? [undefined] : [...new Set(channelNamesIn(channel))];
  const channels = (await Promise.all(names.map((name) => channelsIn(runtime, name))))
    .flat()
    .filter(({ removed }) => !removed)
    .map(({ name }) => name);
  if (channels.length > 0 && channels.length === names.length) return { url, template, channels };
  const words = say`Say which channel the feed is for. ${remedy('name_channel')} ${[...all.keys()].slice(0, 20).join(', ')}.`;
  throw new Failure('refused', [finding('unknown_channel', words, { field: 'channel' })]);
}

/** History faces no gate, so a channel's entries go in together. One with no date counts as published now. */
async function asHistory(
  runtime: Runtime,
  { channels, template }: Route,
  entries: FeedEntry[],
): Promise<Taken> {
  const now = runtime.clock.now();
  const linked = newestFirst(entries.filter(isLinked));
  const items = [];
  for (const channel of channels.map((name) => channelNamed(runtime.settings, name))) {
    const known = await pMap(linked, ({ link }) => hasEntry(runtime, channel, link), { concurrency: 32 });
    const unknown = linked.filter((_, index) => !known[index]);
    const rows = [...new Map(unknown.map((entry) => [entryId(channel.name, entry.link), entry]))].map(
      ([id, entry]) => {
        const publishedAt = sortable(Math.min(entry.at ?? now, now));
        return { data: { id, text: postFor(entry, template, channel.rules), publishedAt } };
      },
    );
    items.push(...(await add(runtime, { rows, channel: channel.name, force: true })).items);
  }
  const left = entries.filter((entry) => !isLinked(entry)).map((entry) => leftEntry(entry, NO_LINK));
  return { items, left, skipped: linked.length * channels.length - items.length };
}
