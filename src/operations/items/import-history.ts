import * as z from 'zod';
import { placeOf } from '../../destinations/index.ts';
import type { PastPost } from '../../destinations/port.ts';
import { Failure } from '../../domain/errors.ts';
import type { Content } from '../../domain/items/item.ts';
import { pastPostId } from '../../domain/items/past-post.ts';
import { postsOf } from '../../domain/items/post.ts';
import { textKey } from '../../domain/sameness/piece.ts';
import type { Channel } from '../../domain/schedule/channel.ts';
import { findLinks } from '../../domain/text/links.ts';
import { type Instant, sortable } from '../../domain/time.ts';
import { MAX_FOLLOW_UPS } from '../../intake/fields/post.ts';
import { MAX_ROWS } from '../../intake/limits.ts';
import type { Runtime } from '../../runtime/runtime.ts';
import { Transaction } from '../../store/engine/transaction.ts';
import { listItems } from '../../store/rows/items.ts';
import { takenShape } from '../changes/intake.ts';
import { defineOperation } from '../operation.ts';
import { channelsIn } from '../scope.ts';
import { add } from './add.ts';

export const importHistory = defineOperation(
  {
    name: 'import-history',
    summary: "Read the account's own posts, so that the gates know them.",
    details: 'What is known already is skipped.',
    scope: 'write',
    faces: ['cli'],
    input: { channel: z.string().optional().describe('The channel, if more than one posts to an account.') },
    output: takenShape,
  },
  async (runtime, input) => {
    const channel = await readableChannel(runtime, input.channel);
    // The total is not known until the last page.
    const progress = (count: number) =>
      runtime.progress?.(`Reading the account's posts (${count} so far)`, 0, 1);
    const answer = await runtime.destination(channel.destination).pastPosts?.(progress);
    if (answer?.kind !== 'listed') throw new Failure('outside', `${answer?.reason} Nothing was imported.`);

    // Read after the posts, so that it covers an item that was added and sent meanwhile.
    const known = await knownKeys(runtime, channel);
    const posts = answer.posts.filter(({ texts, card }) => card || texts.some((text) => text.trim()));
    const unknown = posts.filter(
      (post) =>
        ![pastPostId(channel.name, post.key), post.uri ?? versionOf(post.key, contentOf(post))].some((key) =>
          known.has(key),
        ),
    );
    const now = runtime.clock.now();
    const rows = unknown.slice(-MAX_ROWS).map((post) => ({ data: rowOf(post, channel, now) }));
    const { dryRun: _, ...result } = await add(runtime, { rows, channel: channel.name, force: true });
    if (unknown.length > rows.length) {
      result.warnings.push({
        code: 'cut_short',
        message: 'These are the newest 100,000 posts. Run it again for the rest.',
      });
    }
    return { ...result, skipped: result.skipped + posts.length - unknown.length };
  },
);

async function readableChannel(runtime: Runtime, name: string | undefined): Promise<Channel> {
  const channels = await channelsIn(runtime, name);
  const able = channels.filter(
    ({ destination, removed }) => !removed && runtime.destination(destination).pastPosts,
  );
  if (able[0] && able.length === 1) return able[0];
  const which = name === undefined ? 'No channel posts' : `Channel ${name} does not post`;
  throw new Failure(
    'usage',
    able.length > 1
      ? `Name the channel with --channel: ${able.map((each) => each.name).join(', ')}.`
      : `${which} where past posts can be listed, so there is no account to read. Import published files with --as-history.`,
  );
}

/** The ids, addresses and versions of the items of every channel on the account, whatever their state. */
async function knownKeys(runtime: Runtime, { destination }: Channel): Promise<Set<string>> {
  const keys = new Set<string>();
  for (const { name, removed, destination: other } of await channelsIn(runtime, undefined)) {
    // Where a removed channel posted is no longer known.
    if (!removed && placeOf(other).toLowerCase() !== placeOf(destination).toLowerCase()) continue;
    for (const { id, recordKey, content, posts, uri = posts?.[0]?.uri ?? id } of await listItems(
      new Transaction(runtime.store),
      name,
    )) {
      keys.add(id).add(uri).add(versionOf(recordKey, content));
    }
  }
  return keys;
}

/** An item restored from an export may have been edited before it went out, so its key alone does not tell its text. */
function versionOf(key: string, content: Content): string {
  const texts = postsOf(content).map(({ text }) => text);
  return `${key} ${textKey(texts.join(' '))}`;
}

const contentOf = ({ texts: [text = '', ...rest] }: PastPost) => ({
  text,
  thread: rest.slice(0, MAX_FOLLOW_UPS).map((text) => ({ text })),
});

function rowOf(post: PastPost, channel: Channel, now: Instant) {
  const { key, at, texts, card } = post;
  return {
    id: pastPostId(channel.name, key),
    ...contentOf(post),
    // Apps drop a link from the text once it has become a card.
    source: card && findLinks(texts.join('\n')).length !== 1 ? card : undefined,
    // A post's time is whatever its client's clock said.
    publishedAt: sortable(Math.min(at, now)),
  };
}
