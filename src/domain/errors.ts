import type { Finding } from './problems/finding.ts';

/** One thing wrong with a request, and where. Its message says what happened and what to do next. */
export interface Problem extends Finding {
  file?: string;
  row?: number;
  /** Of a cross-post: the channel that it is a problem in, if not in all. */
  channel?: string;
  itemId?: string;
  predictedAt?: string;
  /** The names of the remedies in its message. They are listed when a face words it. */
  remedies?: string[];
}

/** `refused`: by the input's rules or a gate. `usage`: wrong usage or settings. `outside`: something else failed. */
export type FailureKind = 'refused' | 'usage' | 'outside';

/** A failure that the user can act on, shown without a stack trace. */
export class Failure extends Error {
  override readonly name = 'Failure';
  readonly kind: FailureKind;
  problems: Problem[];
  /** More fields for the JSON answer, such as the slot that a failed `post-now` made. */
  readonly details?: object;

  /** A bare sentence has the kind as its code, which suits a failure that no program would act on. */
  constructor(
    kind: FailureKind,
    problems: string | Problem[],
    options?: ErrorOptions & { details?: object },
  ) {
    const list = typeof problems === 'string' ? [{ code: kind, message: problems }] : problems;
    super(list.map((problem) => problem.message).join('\n'), options);
    this.kind = kind;
    this.problems = list;
    this.details = options?.details;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
