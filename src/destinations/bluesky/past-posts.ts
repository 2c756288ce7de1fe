import * as z from 'zod';
import type { Clock } from '../../domain/ports.ts';
import { isWebUrl } from '../../domain/text/canonical-url.ts';
import type { PastPost, Unavailable } from '../port.ts';
import type { Session } from './account/session.ts';
import { destinationDown, unavailable } from './failures.ts';
import { POST } from './post.ts';

// Any client may have written these records, so a part that cannot be read counts as absent.
const lenient = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined);

const facet = z.object({
  index: z.object({ byteStart: z.int(), byteEnd: z.int() }),
  features: z.array(z.object({ uri: lenient(z.string().refine(isWebUrl)) })),
});
const withCard = z.object({ external: lenient(z.object({ uri: z.string().max(2000).refine(isWebUrl) })) });
const record = z.object({
  text: z.string().catch(''),
  createdAt: z.string().catch(''),
  facets: lenient(z.array(facet)),
  embed: lenient(withCard.extend({ media: lenient(withCard) })),
  reply: lenient(z.object({ parent: z.object({ uri: z.string() }) })),
});
const page = z.object({
  cursor: z.string().optional(),
  records: z.array(z.object({ uri: z.string(), value: record })),
});

type Listed = z.output<typeof page>['records'][number];

/** The account's own threads and single posts, oldest first. */
export async function readPastPosts(
  session: Session,
  clock: Clock,
  progress?: (count: number) => void,
): Promise<{ kind: 'listed'; posts: PastPost[] } | Unavailable> {
  const records: Listed[] = [];
  const cursors = new Set<string>();
  for (let cursor = ''; !cursors.has(cursor); ) {
    cursors.add(cursor);
    const answer = await session.call((repo) => ({
      method: 'com.atproto.repo.listRecords',
      query: { repo, collection: POST, limit: '100', ...(cursor && { cursor }) },
      reply: page,
    }));
    if (answer.kind !== 'ok') return unavailable(answer, clock.now());
    records.push(...answer.reply.records);
    progress?.(records.length);
    if (!answer.reply.cursor) return { kind: 'listed', posts: threadsOf(records.reverse()) };
    cursor = answer.reply.cursor;
  }
  return destinationDown('Bluesky gave the same page of posts twice.');
}

/** A reply belongs to a thread only if every post above it is the account's own. */
function threadsOf(records: Listed[]): PastPost[] {
  const byParent = new Map<string | undefined, Listed[]>();
  for (const each of records.sort((a, b) => timeOf(a) - timeOf(b))) {
    const parent = each.value.reply?.parent.uri;
    const siblings = byParent.get(parent) ?? [];
    siblings.push(each);
    byParent.set(parent, siblings);
  }
  return (byParent.get(undefined) ?? []).map((root) => {
    const thread = new Set([root]);
    for (const { uri } of thread) for (const reply of byParent.get(uri) ?? []) thread.add(reply);
    const { embed } = root.value;
    return {
      key: root.uri.slice(root.uri.lastIndexOf('/') + 1),
      at: timeOf(root),
      texts: [...thread].map(({ value }) => withWholeLinks(value)),
      card: (embed?.external ?? embed?.media?.external)?.uri,
    };
  });
}

const timeOf = ({ value }: Listed): number => Math.max(0, Date.parse(value.createdAt) || 0);

/** Apps show a link cut short, or behind other words, and only its facet has the address. */
function withWholeLinks({ text, facets = [] }: z.output<typeof record>): string {
  const bytes = Buffer.from(text);
  let whole = '';
  let done = 0;
  for (const { index, features } of facets.sort((a, b) => a.index.byteStart - b.index.byteStart)) {
    const uri = features.find((feature) => feature.uri)?.uri;
    if (!uri || index.byteStart < done || index.byteEnd <= index.byteStart) continue;
    const label = bytes.toString('utf8', index.byteStart, index.byteEnd);
    const isAddress = uri.toLowerCase().includes(label.replace(/(\.{3}|…)$/, '').toLowerCase());
    whole += bytes.toString('utf8', done, index.byteStart) + (isAddress ? uri : `${label} (${uri})`);
    done = index.byteEnd;
  }
  return whole + bytes.toString('utf8', done);
}
