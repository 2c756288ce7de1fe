import { Failure, messageOf } from '../../domain/errors.ts';

/** For `.catch`: turns an SDK error into a failure whose message starts with what did not happen. */
export const failedTo =
  (what: string) =>
  (error: unknown): never => {
    throw new Failure('outside', `Could not ${what}: ${messageOf(error)}`, { cause: error });
  };

/** The names that services give to a refusal by IAM. */
export const DENIED = /^(AccessDenied|AuthorizationError)/;

export const isDenied = (error: unknown): boolean =>
  error instanceof Error && (DENIED.test(error.name) || isDenied(error.cause));

/** For `.catch`: one kind of error is an expected answer, and gives `undefined`. */
export const tolerate =
  (kind: abstract new (...args: never[]) => Error) =>
  (error: unknown): undefined => {
    if (!(error instanceof kind)) throw error;
  };
