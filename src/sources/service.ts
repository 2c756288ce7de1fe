import type * as z from 'zod';
import { Failure } from '../domain/errors.ts';

// A long discussion comes with all its comments.
const MAX_ANSWER_BYTES = 20_000_000;

/** Asks a JSON service. Its address comes from the settings, so it needs no entry in `allowHosts`. */
export async function askService<Answer>(
  name: string,
  url: string,
  schema: z.ZodType<Answer>,
  /** A sentence for each status that is the service's last word, and no outage. */
  verdicts: Partial<Record<number, string>> = {},
): Promise<Answer> {
  // Node's HTTP modules are slow to load, and most commands fetch nothing.
  const { fetchUrl } = await import('../net/guarded-fetch.ts');
  const answer = await fetchUrl(url, {
    allowHosts: [new URL(url).host],
    maxBytes: MAX_ANSWER_BYTES,
    accept: 'application/json',
  });
  const failure = (cause: string) =>
    new Failure('outside', `Asking ${name} failed: ${cause}. Try again later.`);
  if (answer.kind === 'failed') {
    const verdict = verdicts[answer.status ?? 0];
    throw verdict ? new Failure('refused', verdict) : failure(answer.cause);
  }
  try {
    return schema.parse(JSON.parse(answer.bytes.toString()));
  } catch {
    throw failure('its answer was not in the expected form');
  }
}
