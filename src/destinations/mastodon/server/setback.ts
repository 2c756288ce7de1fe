import type { Unavailable } from '../../port.ts';

/** Ends a run of requests early. The destination turns it back into its answer. */
export class Setback extends Error {
  override readonly name = 'Setback';
  readonly answer: Unavailable;

  constructor(answer: Unavailable) {
    super(answer.reason);
    this.answer = answer;
  }
}

export const orSetback = <T>(requests: () => Promise<T>): Promise<T | Unavailable> =>
  requests().catch((error: unknown) => {
    if (error instanceof Setback) return error.answer;
    throw error;
  });
