import { encode } from '@atcute/cbor';
import { CODEC_DCBOR, CODEC_RAW, toString as cidText, createSync, fromDigest } from '@atcute/cid';
import type { PostOptions } from '../../domain/items/post.ts';
import { TID_DIGITS } from '../../domain/items/record-key.ts';
import { type Instant, sortable } from '../../domain/time.ts';
import type { Facet } from './facets.ts';

export const POST = 'app.bsky.feed.post';
export const REPOST = 'app.bsky.feed.repost';
export const THREADGATE = 'app.bsky.feed.threadgate';

export interface BlobRef {
  $type: 'blob';
  ref: { $link: string };
  mimeType: string;
  size: number;
}

export interface StrongRef {
  uri: string;
  cid: string;
}

export interface ImageEntry {
  image: BlobRef;
  alt: string;
  aspectRatio: { width: number; height: number };
}

export interface VideoEmbed {
  $type: 'app.bsky.embed.video';
  video: BlobRef;
  aspectRatio: ImageEntry['aspectRatio'];
  alt?: string;
  captions?: { lang: string; file: BlobRef }[];
  /** Asks apps to loop it, without controls. */
  presentation?: 'gif';
}

export type Media =
  | VideoEmbed
  | { $type: 'app.bsky.embed.images'; images: ImageEntry[] }
  | { $type: 'app.bsky.embed.gallery'; items: (ImageEntry & { $type: 'app.bsky.embed.gallery#image' })[] }
  | {
      $type: 'app.bsky.embed.external';
      external: { uri: string; title: string; description: string; thumb?: BlobRef };
    };

type Quote = { $type: 'app.bsky.embed.record'; record: StrongRef };

export type Embed = Media | Quote | { $type: 'app.bsky.embed.recordWithMedia'; record: Quote; media: Media };

/** All of a post that depends neither on its key nor on the moment of sending. */
export interface PostBody {
  text: string;
  facets?: Facet[];
  embed?: Embed;
  langs?: string[];
  labels?: { $type: 'com.atproto.label.defs#selfLabels'; values: { val: string }[] };
}

export interface PreparedThread extends Pick<PostOptions, 'replies'> {
  did: string;
  posts: PostBody[];
  /** What its first post answers. */
  reply?: PostRecord['reply'];
  /** Of a repost, which has no posts. */
  subject?: StrongRef;
}

export interface PostRecord extends PostBody {
  $type: typeof POST;
  createdAt: string;
  reply?: { root: StrongRef; parent: StrongRef };
}

export interface ThreadgateRecord {
  $type: typeof THREADGATE;
  post: string;
  allow: { $type: string; list?: string }[];
  createdAt: string;
}

export interface RepostRecord {
  $type: typeof REPOST;
  subject: StrongRef;
  createdAt: string;
}

export type Write = { rkey: string } & (
  | { collection: typeof POST; value: PostRecord }
  | { collection: typeof REPOST; value: RepostRecord }
  | { collection: typeof THREADGATE; value: ThreadgateRecord }
);

export function embedOf(media: Media | undefined, quoted: StrongRef | undefined): Embed | undefined {
  if (!quoted) return media;
  const record: Quote = { $type: 'app.bsky.embed.record', record: quoted };
  return media ? { $type: 'app.bsky.embed.recordWithMedia', record, media } : record;
}

function showsUpload(embed?: Embed): boolean {
  if (!embed || embed.$type === 'app.bsky.embed.record') return false;
  return 'external' in embed ? 'thumb' in embed.external : !('media' in embed) || showsUpload(embed.media);
}

export const hasUploads = (writes: Write[]): boolean =>
  writes.some(({ value }) => 'embed' in value && showsUpload(value.embed));

/** The reference that a PDS gives for bytes with this SHA-256. */
export const blobRefOf = ({
  hash,
  size,
  mimeType,
}: {
  hash: string;
  size: number;
  mimeType: string;
}): BlobRef => ({
  $type: 'blob',
  ref: { $link: cidText(fromDigest(CODEC_RAW, Buffer.from(hash, 'hex'))) },
  mimeType,
  size,
});

/** Where the item's own record is kept. */
export const collectionOf = ({ repost }: PostOptions): string => (repost ? REPOST : POST);

export const postUri = (did: string, rkey: string): string => `at://${did}/${POST}/${rkey}`;

/**
 * The next microsecond may be the next item's, but no two items of a channel share one. So the posts of a thread
 * all keep their item's, and differ in the last digit, which has room for 32.
 */
export const keyOfPost = (recordKey: string, index: number): string =>
  recordKey.replace(/[2-7a-z]$/, (digit) => TID_DIGITS.charAt((TID_DIGITS.indexOf(digit) + index) % 32));

const REPLY_RULES: Record<string, string> = {
  mentioned: 'mentionRule',
  following: 'followingRule',
  followers: 'followerRule',
};

/** The records of one atomic write. A reply names its parent by the hash that the PDS is yet to give it. */
export function writesOf(prepared: PreparedThread, recordKey: string, at: Instant): Write[] {
  const { did, posts, replies, subject } = prepared;
  if (subject)
    return [
      { collection: REPOST, rkey: recordKey, value: { $type: REPOST, subject, createdAt: sortable(at) } },
    ];
  const writes: Write[] = [];
  let { reply } = prepared;
  for (const [index, body] of posts.entries()) {
    const rkey = keyOfPost(recordKey, index);
    // Feeds sort by this time, so a millisecond apiece keeps a thread in order.
    const value: PostRecord = {
      $type: POST,
      ...body,
      ...(reply && { reply }),
      createdAt: sortable(at + index),
    };
    writes.push({ collection: POST, rkey, value });
    const parent = { uri: postUri(did, rkey), cid: cidText(createSync(CODEC_DCBOR, encode(value))) };
    reply = { root: reply?.root ?? parent, parent };
  }
  if (!replies) return writes;
  const allow = replies.map((who) =>
    who in REPLY_RULES
      ? { $type: `${THREADGATE}#${REPLY_RULES[who]}` }
      : { $type: `${THREADGATE}#listRule`, list: who },
  );
  const value = { $type: THREADGATE, post: postUri(did, recordKey), allow, createdAt: sortable(at) } as const;
  return [...writes, { collection: THREADGATE, rkey: recordKey, value }];
}
