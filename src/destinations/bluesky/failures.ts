import { type Instant, SECOND } from '../../domain/time.ts';
import { ifToCome, retryAfter } from '../../net/reply.ts';
import type { BadKey, Doubtful, Rejected, StalePreparation, Unavailable } from '../port.ts';
import type { Failed } from './xrpc.ts';

/** The PDS calls all of these `InvalidRequest`, so only the message tells them apart. */
const INVALID_POST = /^Invalid app\.bsky\.feed\.(post|repost|threadgate) record\b/;
const INVALID_KEY = /^(Unacceptable slur in record key|Invalid record key)\b/;

const ACCOUNT_ERRORS = ['AccountDeactivated', 'AccountTakedown', 'AccountNotFound'];

const isError = ({ status = 0, error = '' }: Failed, ...names: string[]): boolean =>
  status >= 400 && status < 500 && names.includes(error);

export const isStaleToken = (failed: Failed): boolean => isError(failed, 'ExpiredToken', 'InvalidToken');

export const isMissingRecord = (failed: Failed): boolean =>
  failed.status === 400 && failed.error === 'RecordNotFound';

export const isClosedAccount = (failed: Failed): boolean => isError(failed, ...ACCOUNT_ERRORS);

/** The second is the account's main password where an app password belongs. Each try of it sends an email. */
export const isWrongPassword = (failed: Failed): boolean =>
  isError(failed, 'AuthenticationRequired', 'AuthFactorTokenRequired');

export const isRefusedBlob = (failed: Failed): boolean =>
  failed.status === 413 ||
  (isError(failed, 'InvalidRequest') && /^Blob has been takendown/.test(failed.message ?? ''));

const isAuthFailure = (failed: Failed): boolean => failed.status === 401 || isStaleToken(failed);

export const destinationDown = (reason: string): Unavailable => ({
  kind: 'unavailable',
  cause: 'destination_down',
  reason,
});

export const loginFailed = (reason: string): Unavailable => ({
  kind: 'unavailable',
  cause: 'login_failed',
  reason,
});

/** What a failure means when the call cannot have written a post. */
export function unavailable(failed: Failed | Unavailable, now: Instant): Unavailable {
  if (failed.kind === 'unavailable') return failed;
  if (isAuthFailure(failed) && !isClosedAccount(failed)) return loginFailed(failed.reason);
  const retryAt = retryTime(failed, now);
  return { ...destinationDown(failed.reason), ...(retryAt !== undefined && { retryAt }) };
}

/** What a failed write means. Whatever is not listed here as certainly unwritten may have landed. */
export function failedSend(
  failed: Failed,
  now: Instant,
): Rejected | Unavailable | Doubtful | BadKey | StalePreparation {
  const { status, message = '', reason } = failed;
  if (isError(failed, 'InvalidRequest') && INVALID_KEY.test(message)) return { kind: 'bad_key', reason };
  if (isError(failed, 'InvalidRequest') && INVALID_POST.test(message)) return { kind: 'rejected', reason };
  if (isError(failed, 'PayloadTooLarge', 'PayloadTooLargeError')) return { kind: 'rejected', reason };
  if (isError(failed, 'BlobNotFound')) return { kind: 'stale_preparation', reason };
  if (status === 429 || isError(failed, 'InvalidSwap') || isAuthFailure(failed) || isClosedAccount(failed)) {
    return unavailable(failed, now);
  }
  return { kind: 'doubtful', reason, retryAt: retryTime(failed, now) };
}

function retryTime({ status, headers }: Failed, now: Instant): Instant | undefined {
  // `ratelimit-reset` comes with every answer, and is a time to wait for only when the limit was hit.
  const reset = status === 429 ? Number(headers?.get('ratelimit-reset')) * SECOND : 0;
  return ifToCome(reset, now) ?? (headers && retryAfter(headers, now));
}
