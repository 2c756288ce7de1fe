import * as z from 'zod';
import type { Item } from '../../domain/items/item.ts';
import type { Clock } from '../../domain/ports.ts';
import type { Published, Unavailable } from '../port.ts';
import type { Session } from './account/session.ts';
import { destinationDown, isMissingRecord, unavailable } from './failures.ts';
import { collectionOf, type Write } from './post.ts';
import type { BlueskyTarget } from './target.ts';

export const recordReply = z.object({ uri: z.string().startsWith('at://') });
const remnantReply = z.object({
  value: z.object({ reply: z.object({ root: recordReply }).optional(), post: z.string().optional() }),
});
const commitReply = z.object({ cid: z.string().min(1) });
const statusReply = z.object({ active: z.boolean() });

/** What can be learnt of a send from the account's repository. */
export function openRepository({ handle }: BlueskyTarget, session: Session, clock: Clock) {
  async function readHead(): Promise<{ kind: 'head'; cid: string } | Unavailable> {
    const answer = await session.call((did) => ({
      method: 'com.atproto.sync.getLatestCommit',
      query: { did },
      reply: commitReply,
    }));
    if (answer.kind === 'ok') return { kind: 'head', cid: answer.reply.cid };
    await session.followMove();
    return unavailable(answer, clock.now());
  }

  async function readKey(item: Item): Promise<Published | { kind: 'absent' } | Unavailable> {
    const answer = await session.call((repo) => ({
      method: 'com.atproto.repo.getRecord',
      query: { repo, collection: collectionOf(item.content), rkey: item.recordKey },
      reply: recordReply,
    }));
    if (answer.kind === 'ok') return { kind: 'published', uri: answer.reply.uri };
    if (answer.kind === 'unavailable') return answer;
    // A PDS passes the question on for an account that is not active, and another's "not found" proves nothing.
    const inactive = answer.status === 400 ? await ifInactive() : undefined;
    return inactive ?? (isMissingRecord(answer) ? { kind: 'absent' } : unavailable(answer, clock.now()));
  }

  async function ifInactive(): Promise<Unavailable | undefined> {
    const answer = await session.call((did) => ({
      method: 'com.atproto.sync.getRepoStatus',
      query: { did },
      reply: statusReply,
    }));
    if (answer.kind !== 'ok') return unavailable(answer, clock.now());
    if (answer.reply.active) return undefined;
    await session.followMove();
    return destinationDown(
      `@${handle} is deactivated, suspended or moved, so its posts cannot be read back.`,
    );
  }

  async function moveHeadPast(fences: string[]): Promise<{ kind: 'head' } | Unavailable> {
    const before = await readHead();
    if (before.kind === 'unavailable' || !fences.includes(before.cid)) return before;
    const answer = await session.call((repo) => ({
      method: 'com.atproto.repo.applyWrites',
      // Fenced like a send, so that if it straggles it cannot spoil the fence of a later one.
      input: { repo, writes: [], swapCommit: before.cid },
      reply: z.unknown(),
    }));
    // The answer proves nothing either way: it may be lost, or a server may skip a write of nothing.
    const after = await readHead();
    if (after.kind === 'unavailable' || !fences.includes(after.cid)) return after;
    if (answer.kind !== 'ok') return unavailable(answer, clock.now());
    return destinationDown(
      `An earlier send to @${handle} could still land, because an empty write did not move the ` +
        "repository's head. Any post or like from the account will move it.",
    );
  }

  /**
   * A PDS answers 500 to creating a record that exists. The first post was read back as absent, so if any other
   * record is there, the thread went out before and its owner has deleted the first post since.
   */
  async function hasRemnant(writes: Write[], uri: string): Promise<boolean> {
    const answers = await Promise.all(
      writes.slice(1).map(({ collection, rkey }) =>
        session.call((repo) => ({
          method: 'com.atproto.repo.getRecord',
          query: { repo, collection, rkey },
          reply: remnantReply,
        })),
      ),
    );
    const records = answers.flatMap((answer) => (answer.kind === 'ok' ? answer.reply.value : []));
    const [{ value: first } = {}] = writes;
    const root = (first && 'reply' in first && first.reply?.root.uri) || uri;
    return records.some(({ reply, post }) => (reply?.root.uri ?? post) === root);
  }

  return {
    readHead,
    readKey,
    hasRemnant,
    async settle(item: Item, fences: string[]) {
      const head = await moveHeadPast(fences);
      return head.kind === 'unavailable' ? head : readKey(item);
    },
  };
}
