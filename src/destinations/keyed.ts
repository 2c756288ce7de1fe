import { Failure, messageOf } from '../domain/errors.ts';
import type { Secrets } from '../domain/ports.ts';
import type { Credential, Target } from '../domain/schedule/channel.ts';
import { DAY, type Instant, rfc3339 } from '../domain/time.ts';
import { logInAdvice, shutOut } from './diagnosis.ts';
import type { Access, LoginMethod } from './kind.ts';
import type { Checked, Destination, Unavailable } from './port.ts';

/** A destination that has no login to keep, since every request carries the secret or is signed with it. */
export interface KeyedDestination<Payload = unknown, Preparation = null>
  extends Destination<Preparation, Payload> {
  check(): Promise<Checked | Unavailable>;
}

export const unavailable = (cause: Unavailable['cause'], reason: string, retryAt?: Instant): Unavailable => ({
  kind: 'unavailable',
  cause,
  reason,
  retryAt,
});

/** A sentence on a secret that stops working within a week of `from`. */
export const expiryWarning = ({ expiresAt }: Checked, from: Instant): string | undefined =>
  expiresAt !== undefined && expiresAt <= from + 7 * DAY
    ? `The token expires at ${rfc3339(expiresAt)}.`
    : undefined;

/** `form` is what the secret must look like, and `advice` says so to someone whose secret does not. */
export function secretSource(
  credential: Credential,
  secrets: Secrets,
  { form, advice }: { form: RegExp; advice: string },
) {
  let last: string | undefined;

  async function fresh(): Promise<string | Unavailable> {
    try {
      const secret = await secrets.credential(credential);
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

/** `slotline login` and `doctor` for a keyed destination, which both come down to its `check`. */
export function keyedLogin<T extends Target>(kind: {
  credentialOf(target: T): Credential;
  placeOf(target: T): string;
  open(target: T, access: Access): Pick<KeyedDestination, 'check'>;
}): LoginMethod<T> {
  const { credentialOf, placeOf, open } = kind;
  return {
    credential: credentialOf,
    async trySecret(target, { value }, access) {
      const secrets = { ...access.secrets, credential: async () => ({ found: value }) };
      const result = await open(target, { ...access, secrets }).check();
      if (result.kind === 'checked') {
        const warning = expiryWarning(result, access.clock.now());
        return { about: { place: placeOf(target) }, verdict: result.finding, warning };
      }
      const kind = result.cause === 'login_failed' ? 'refused' : 'outside';
      throw new Failure(kind, `${result.reason} Nothing was stored.`);
    },
    async check(target, access, { flag }) {
      const place = placeOf(target);
      const result = await open(target, access).check();
      // Only on AWS does `login` store a token or a signing secret.
      const fix = flag ? logInAdvice(flag) : `Set ${credentialOf(target).env}, here and for the engine.`;
      if (result.kind !== 'checked') return shutOut(place, result, fix);
      const warning = expiryWarning(result, access.clock.now());
      return warning
        ? { status: 'warn', message: `${place}: ${warning}`, fix: `Make a new one. ${fix}` }
        : { status: 'ok', message: `${place}: ${result.finding}`, fix: null };
    },
    isStored: async (target, secrets) => 'found' in (await secrets.credential(credentialOf(target))),
  };
}
