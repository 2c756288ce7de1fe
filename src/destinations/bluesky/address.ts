import * as z from 'zod';
import { httpsUrl, isLoopback } from '../../net/secure-address.ts';

const didDocument = z.object({
  service: z.array(z.object({ id: z.string(), serviceEndpoint: z.unknown() })),
});

/**
 * The server that holds the account, if its DID document names one that we should use instead of `service`.
 * A local service is always kept, because its document would lead around any proxy in front of it.
 */
export function pdsOf(service: string, didDoc: unknown): string | undefined {
  if (isLoopback(service)) return undefined;
  const entry = didDocument.safeParse(didDoc).data?.service.find(({ id }) => id.endsWith('#atproto_pds'));
  return httpsUrl.safeParse(entry?.serviceEndpoint).data;
}
