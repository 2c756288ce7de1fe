import { messageOf } from '../domain/errors.ts';
import { SECOND } from '../domain/time.ts';
import { connections } from './connection.ts';
import { lookupFor } from './guarded-fetch.ts';
import type { Transport } from './http.ts';

/** Like `request`, for a service whose address somebody else chose: it must be public, or in `allowHosts`. */
export function guardedTransport(allowHosts: readonly string[]): Transport {
  // Its own pools, so that every socket in them was opened under these rules.
  const connect = connections({ timeout: 4 * SECOND });

  return async ({ url, method, ...request }) => {
    try {
      return await connect(url, method, lookupFor(url, allowHosts)).send(request);
    } catch (error) {
      return { code: messageOf(error), mayHaveArrived: false };
    }
  };
}
