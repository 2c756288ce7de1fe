import { messageOf, type Problem } from '../../src/domain/errors.ts';
import { login, signOut } from './token.ts';

/** A request that failed. Its status is 0 if no answer came. */
export class ApiError extends Error {
  readonly status: number;
  readonly problems: Problem[];
  /** What a refusal gives beside its problems. */
  readonly details: { sheets?: string[] };

  constructor(status: number, problems: Problem[], details = {}) {
    super(problems.map(({ message }) => message).join(' '));
    this.status = status;
    this.problems = problems;
    this.details = details;
  }
}

export const asApiError = (error: unknown): ApiError =>
  error instanceof ApiError ? error : new ApiError(0, [{ code: 'outside', message: messageOf(error) }]);

const UNREACHABLE = 'The server cannot be reached. Is Slotline still running? This page keeps trying.';

/** Lambda refuses such a request itself, and gives no list of problems. */
const TOO_LARGE = 'It is more than the server takes at once. Keep a file under 4 MB.';

/** A GET, or with a body a POST. */
export async function request(path: string, body?: Blob, etag?: string): Promise<Response> {
  const { token } = login.get();
  // The server then words its problems and trails for the console.
  const headers = {
    authorization: `Bearer ${token}`,
    'slotline-face': 'console',
    ...(etag && { 'if-none-match': etag }),
  };
  const response = await fetch(`api/${path}`, { method: body ? 'POST' : 'GET', headers, body }).catch(() => {
    throw new ApiError(0, [{ code: 'unreachable', message: UNREACHABLE }]);
  });
  if (response.ok || response.status === 304) return response;
  // A late answer to an old token must not sign out a new one.
  if (response.status === 401 && login.get().token === token) signOut({ refused: true });
  const refusal: { problems?: Problem[] } = await response.json().catch(() => ({}));
  throw new ApiError(
    response.status,
    refusal.problems ?? [
      {
        code: 'outside',
        message: response.status === 413 ? TOO_LARGE : `The server answered ${response.status}.`,
      },
    ],
    refusal,
  );
}
