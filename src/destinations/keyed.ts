import { messageOf } from '../domain/errors.ts';
import type { Clock, Secrets } from '../domain/ports.ts';
import type { RemoteTarget } from '../domain/schedule/channel.ts';
import type { Instant } from '../domain/time.ts';
import type { Destination, Unavailable } from './port.ts';

/** A destination that has no login to keep, since every request carries the secret or is signed with it. */
export interface KeyedDestination<Payload = unknown> extends Destination<null, Payload> {
  /** Learns what it can without publishing, for `login` and `doctor`. */
  check(): Promise<{ kind: 'checked'; finding: string } | Unavailable>;
}

export interface KeyedOptions {
  secrets: Pick<Secrets, 'password'>;
  clock: Clock;
  timeout?: number;
}

export const unavailable = (cause: Unavailable['cause'], reason: string, retryAt?: Instant): Unavailable => ({
  kind: 'unavailable',
  cause,
  reason,
  retryAt,
});

/** `form` is what the secret must look like, and `advice` says so to someone whose secret does not. */
export function secretSource(
  target: RemoteTarget,
  secrets: KeyedOptions['secrets'],
  { form, advice }: { form: RegExp; advice: string },
) {
  let last: string | undefined;

  async function fresh(): Promise<string | Unavailable> {
    try {
      const secret = await secrets.password(target);
      if ('missing' in secret) return unavailable('login_failed', secret.missing);
      if (!form.test(secret.found)) return unavailable('login_failed', advice);
      last = secret.found;
      return last;
    } catch (error) {
      return unavailable('destination_down', `Could not read the secret: ${messageOf(error)}`);
    }
  }

  // A send follows a look-up by moments, and reading Parameter Store again would only make it late.
  return { fresh, recent: async () => last ?? fresh() };
}
