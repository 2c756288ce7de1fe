import pMap from 'p-map';
import { feedName } from '../../domain/feeds/address.ts';
import { type Feed, type FeedEntry, type LeftEntry, newestFirst } from '../../domain/feeds/feed.ts';
import { postFor } from '../../domain/feeds/template.ts';
import { shortened } from '../../domain/items/headline.ts';
import { type Finding, finding, findingIn } from '../../domain/problems/finding.ts';
import { categoriesOf } from '../../domain/schedule/categories.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import { type Instant, rfc3339 } from '../../domain/time.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { channelNamed } from '../../settings/schema.ts';
import type { ItemView } from '../views.ts';
import { type LinkedEntry, sourceOf } from './date-entry.ts';
import { ALREADY_IN, entryGroup, entryId, hasEntry, queueEntry } from './queue-entry.ts';

/** A read looks at all its pages at once, so that dead links cost it one timeout in all. */
const MOST_PER_READ = 10;

export const NO_LINK = finding('no_link', 'No http or https link can be read from it.');
const NO_DATE = finding('no_date', 'Neither the feed nor its page says when it was published.');
const GARBLED = finding('wrong_encoding', 'Its text is not in the encoding that the feed declares.');
const TOO_MANY = finding('too_many_entries', `One read takes only the newest ${MOST_PER_READ}.`);
const MAYBE_SENT = finding(
  'maybe_sent',
  'It came into its feed after the export that was restored, so it may have gone out. Release it if it has not.',
);

interface Circumstances {
  /** Set for a read, which takes only so many. An import takes all. */
  isBounded?: boolean;
  absentAt?: Instant;
  restoredAt?: Instant;
  mayGoOn?(): Promise<boolean>;
}

export interface Taken {
  items: ItemView[];
  left: LeftEntry[];
  /** How many items were there already. */
  skipped: number;
  isCutShort?: true;
}

export const isLinked = (entry: FeedEntry): entry is LinkedEntry => entry.link !== undefined;

export const leftEntry = (
  { title, summary, link }: FeedEntry,
  why: Finding,
  channel?: string,
): LeftEntry => ({
  ...findingIn(why),
  title: shortened(title || summary, 100),
  link,
  channel,
});

/** Makes an item of each entry in each of the feed's channels, oldest first. Each is judged alone. */
export async function takeEntries(
  runtime: Runtime,
  feed: Omit<Feed, 'every'>,
  entries: FeedEntry[],
  { isBounded, absentAt, restoredAt, mayGoOn }: Circumstances = {},
): Promise<Taken> {
  const channels = feed.channels.map((name) => channelNamed(runtime.settings, name));
  const linked = newestFirst(entries.filter(isLinked));
  const surplus = isBounded ? linked.splice(MOST_PER_READ) : [];
  const taken: Taken = { items: [], left: [], skipped: 0 };

  const from = feedName(feed.url);
  const added = finding('added', `Added from the feed ${from}.`);
  const staleBefore = runtime.clock.now() - Math.max(...channels.map(({ freshness }) => freshness));
  const lookInto = async (entry: LinkedEntry) => {
    const has = await Promise.all(channels.map((channel) => hasEntry(runtime, channel, entry.link)));
    const lacking = channels.filter((_, index) => !has[index]);
    const source =
      lacking.length > 0 ? await sourceOf(runtime, entry, { from, absentAt, staleBefore }) : undefined;
    return { entry, lacking, source };
  };

  for (const { entry, lacking, source } of await pMap(linked.reverse(), lookInto, {
    concurrency: MOST_PER_READ,
  })) {
    taken.skipped += channels.length - lacking.length;
    if (lacking.length === 0) continue;
    const at = Date.parse(source?.publishedAt ?? '');
    // The gates would say the same, at the cost of a plan for each of a feed's hundreds of old entries.
    if (!source || at < staleBefore) {
      taken.left.push(leftEntry(entry, source ? tooOld(at) : NO_DATE));
      continue;
    }
    const isInDoubt = restoredAt !== undefined && (entry.isRevision || (entry.at ?? 0) <= restoredAt);
    const group = channels.length > 1 ? entryGroup(entry.link) : undefined;
    for (const channel of lacking) {
      if (mayGoOn && !(await mayGoOn())) return { ...taken, isCutShort: true };
      const text = postFor(entry, feed.template, channel.rules);
      const row = { id: entryId(channel.name, entry.link), text, source, group };
      const objection = text.includes('\ufffd') ? GARBLED : lackOfSlots(channel);
      const result =
        objection ?? (await queueEntry(runtime, channel, row, isInDoubt ? MAYBE_SENT : added, isInDoubt));
      if ('state' in result) taken.items.push(result);
      else if (result.code === ALREADY_IN.code) taken.skipped++;
      else taken.left.push(leftEntry(entry, result, channel.name));
    }
  }
  const left = [
    ...taken.left.reverse(),
    ...entries.filter((entry) => !isLinked(entry)).map((entry) => leftEntry(entry, NO_LINK)),
    ...surplus.map((entry) => leftEntry(entry, TOO_MANY)),
  ];
  return { ...taken, left };
}

/** An entry has no category. Queued where every slot has one, it would grow stale with nobody told. */
function lackOfSlots(channel: Channel): Finding | undefined {
  const categories = categoriesOf(channel);
  if (channel.plannedFor === 'pin' || categories.length === 0 || categories.includes(undefined))
    return undefined;
  const words = `Every slot of ${channel.name} has a category, so none takes a feed's entries. Add a slot that has none.`;
  return finding('no_slots', words);
}

const tooOld = (at: Instant): Finding =>
  finding('stale', `It dates from ${rfc3339(at)}, which is too old to go out as news.`, {
    check: 'freshness',
  });
