import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { Failure } from '../../domain/errors.ts';
import { NotFound } from '../../operations/scope.ts';

const CODES: Partial<Record<ContentfulStatusCode, string>> = {
  401: 'unauthenticated',
  403: 'forbidden',
  404: 'not_found',
  405: 'wrong_method',
  409: 'in_progress',
  413: 'too_large',
};

/** A refusal by HTTP's own rules, before any operation has run. */
export class Refusal extends Failure {
  readonly status: ContentfulStatusCode;

  constructor(status: ContentfulStatusCode, message: string) {
    super('usage', [{ code: CODES[status] ?? 'usage', message }]);
    this.status = status;
  }
}

export function statusOf(failure: Failure): ContentfulStatusCode {
  if (failure instanceof Refusal) return failure.status;
  if (failure instanceof NotFound) return 404;
  if (failure.problems.some(({ code }) => code === 'too_late')) return 409;
  return ({ usage: 400, refused: 422, outside: 502 } as const)[failure.kind];
}
