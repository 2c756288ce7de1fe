import { cardLink } from '../../domain/items/card-link.ts';
import type { Item } from '../../domain/items/item.ts';
import { postsOf } from '../../domain/items/post.ts';
import type { Instant } from '../../domain/time.ts';
import type { Outgoing, Prepared, Rejected, Unavailable } from '../port.ts';
import type { ReadyClips } from '../video.ts';
import { resolveReference } from './existing-posts/references.ts';
import { withFacets } from './facets.ts';
import { cardOf, imagesOf, type MediaTools } from './media.ts';
import { embedOf, type PostBody, type PreparedThread } from './post.ts';
import { resolveHandle, resolveQuote } from './resolve.ts';
import type { BlueskyTarget } from './target.ts';
import { videoOf } from './video/embed.ts';
import type { Connection } from './xrpc.ts';

/** A preparation is stored in its slot's row, and then in the send lock's, and a row holds 400 kB. */
const MAX_PREPARED_BYTES = 350_000;
const MAX_NOTE = 500;

export interface PrepareTools extends MediaTools {
  target: BlueskyTarget;
  did: string;
  pds: Connection;
  /** How long the whole thread may wait for what it can go without: mentions and cards. */
  stallAfter: number;
  now: Instant;
  clips?: ReadyClips;
}

export async function prepareThread(
  item: Outgoing,
  tools: PrepareTools,
): Promise<Prepared<PreparedThread> | Rejected | Unavailable> {
  const { langs = tools.target.langs, labels, replies } = item.content;
  const shared: Pick<PostBody, 'langs' | 'labels'> = {
    ...(langs && { langs }),
    ...(labels && {
      labels: { $type: 'com.atproto.label.defs#selfLabels', values: labels.map((val) => ({ val })) },
    }),
  };
  const referring = await resolveReference(item, tools);
  if (referring.kind !== 'referring') return referring;
  const { refs, note } = referring;
  if (refs.subject) return { kind: 'prepared', preparation: { did: tools.did, posts: [], ...refs } };
  const notes = new Set(note ? [note] : []);
  if (refs.reply && replies)
    notes.add('Only the first post of a conversation says who may reply, so that is left out.');
  const posts: PostBody[] = [];
  for (const { post, words, card } of await optionalParts(item, tools, notes)) {
    const quote = post.quote ? await resolveQuote(tools, post.quote, item.quotes?.[post.quote]) : undefined;
    if (quote && quote.kind !== 'quoted') return quote;
    const clip = tools.clips?.[posts.length];
    const shown = await (clip
      ? videoOf(post, item, clip, { ...tools, lang: langs?.[0] })
      : imagesOf(post, item, tools));
    if (shown.kind !== 'media') return shown;
    const embed = embedOf(shown.media ?? card, quote?.ref);
    posts.push({ ...words, ...(embed && { embed }), ...shared });
  }
  const preparation = { did: tools.did, posts, replies: refs.reply ? undefined : replies, ...refs };
  if (Buffer.byteLength(JSON.stringify(preparation)) > MAX_PREPARED_BYTES) {
    return { kind: 'rejected', reason: 'Its records come to over 350 kB. Shorten its links or alt texts.' };
  }
  return { kind: 'prepared', preparation, notes: [...notes].map((note) => note.slice(0, MAX_NOTE)) };
}

/** These wait on strangers' servers, so all of them run at once, against one limit. */
function optionalParts(item: Item, tools: PrepareTools, notes: Set<string>) {
  const end = performance.now() + tools.stallAfter;
  const timeLeft = () => Math.max(1, Math.floor(end - performance.now()));
  const dids = new Map<string, Promise<string | undefined>>();

  async function lookUp(handle: string): Promise<string | undefined> {
    const answer = await resolveHandle({ ...tools.pds, timeout: timeLeft() }, handle);
    if (answer.kind === 'ok') return answer.reply.did;
    notes.add(`@${handle} stays plain text. ${answer.reason}`);
    return undefined;
  }

  function didOf(handle: string): Promise<string | undefined> {
    const did = dids.get(handle) ?? lookUp(handle);
    dids.set(handle, did);
    return did;
  }

  return Promise.all(
    postsOf(item.content).map(async (post) => {
      const link = cardLink(post, item.content.source, tools.target.cards ?? false);
      const [words, card] = await Promise.all([
        withFacets(post.text, didOf),
        link ? cardOf(link, post, tools, timeLeft) : undefined,
      ]);
      if (card?.note) notes.add(card.note);
      return { post, words, card: card?.media };
    }),
  );
}
