import * as z from 'zod';
import type { Outgoing, Prepared, Rejected, Unavailable } from '../../port.ts';
import { findReferred } from '../reading/referred.ts';
import { pathOfStatus, sentPostOf } from '../reading/statuses.ts';
import type { Account } from '../server/account.ts';
import { bodyOf } from '../server/api.ts';
import type { Preparation } from './payload.ts';

type Answer = Prepared<Preparation> | Rejected | Unavailable;

/** Adds to a preparation the status that the item replies to or boosts. A `rehearsal` writes nothing. */
export async function withReferred(
  account: Account,
  item: Outgoing,
  prepare: () => Promise<Answer>,
  { rehearsal = false } = {},
): Promise<Answer> {
  const found = await findReferred(account, item);
  if (found.kind !== 'referred') return found;
  const { status } = found;
  const answer = await prepare();
  if (!status || answer.kind !== 'prepared') return answer;
  const { id, uri } = sentPostOf(status);
  // A second boost would only give the first again, and nobody would see it.
  if (item.content.repost && status.reblogged && !rehearsal)
    bodyOf(await account.api('POST', `${pathOfStatus(id)}/unreblog`), z.object({}));
  return {
    ...answer,
    preparation: { ...answer.preparation, referred: { id, uri, visibility: status.visibility } },
  };
}
