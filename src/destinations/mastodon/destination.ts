import { referenceOf } from '../../domain/items/reference.ts';
import type { KeyedDestination } from '../keyed.ts';
import type { Access, DestinationParts } from '../kind.ts';
import { engagementReader } from './reading/engagement.ts';
import { pageKeeper, patient } from './reading/long-reads.ts';
import { readPastPosts } from './reading/past-posts.ts';
import { readBack } from './reading/read-back.ts';
import { compose, type Payload, type Preparation } from './sending/payload.ts';
import { prepareThread } from './sending/prepare.ts';
import { withReferred } from './sending/refer.ts';
import { removeStatuses } from './sending/remove.ts';
import { sendNext } from './sending/send.ts';
import { pretendUpload, uploader } from './sending/upload.ts';
import { accountAt, checkToken } from './server/account.ts';
import { readLimits } from './server/instance.ts';
import { orSetback } from './server/setback.ts';
import type { MastodonTarget } from './target.ts';

/** A server allows 300 such pages in a quarter of an hour. */
const PAGES_SEARCHED = 10;

/**
 * Publishes a post at a time, with at most one request on its way. After a doubtful answer the account is read back,
 * and nothing is sent again until that request's lease has run out.
 */
export function mastodonDestination(
  target: MastodonTarget,
  parts: Access & Pick<DestinationParts, 'attachments'>,
): KeyedDestination<Payload, Preparation> {
  const { clock, attachments } = parts;
  const as = accountAt(target, parts);
  const keepingPages = pageKeeper();
  const readCounts = engagementReader();

  return {
    limits: () =>
      orSetback(async () => ({ kind: 'limits', limits: await readLimits(await as.publicApi()) }) as const),
    check: () => as.fresh(checkToken),
    prepare: (item, _, clips) =>
      as.fresh((account) =>
        withReferred(account, item, () =>
          prepareThread(item, attachments, uploader(account.api, clock), clips),
        ),
      ),
    rehearse(item, images, clips) {
      const pretend = () => prepareThread(item, { image: (hash) => images.get(hash) }, pretendUpload, clips);
      if (!referenceOf(item.content)) return pretend();
      return as.fresh((account) => withReferred(account, item, pretend, { rehearsal: true }));
    },
    compose: (item, uploads) => compose(target, item, uploads),
    search: (item, { isTaken, outgoing }, reach) =>
      as.fresh((account) =>
        reach === 'recent'
          ? readBack(account, item, { isTaken, outgoing, mostPages: PAGES_SEARCHED })
          : readBack(keepingPages(patient(account)), item, { isTaken, outgoing }),
      ),
    lookUp: (item, recorded) => as.fresh((account) => readBack(account, item, { ...recorded, mostPages: 1 })),
    send: (item, payload, fence, deadline) =>
      as.recent((account) => sendNext(account, { item, payload, fence, deadline })),
    async settle(item, fences, recorded) {
      const found = await as.fresh((account) => readBack(account, item, { ...recorded, fences }));
      // Between two posts of a thread nothing is in doubt, whether or not the server answers.
      return found.kind === 'absent' || (found.kind === 'unavailable' && fences.length === 0)
        ? { kind: 'absent' }
        : found;
    },
    remove: (item) => as.fresh((account) => removeStatuses(account, item)),
    engagement: (posts) => as.recent((account) => readCounts(account, posts)),
    pastPosts: (progress) => as.fresh((account) => readPastPosts(patient(account), progress)),
  };
}
