import * as z from 'zod';
import { httpsUrl, isLoopback } from '../../../net/secure-address.ts';

/** Bluesky's own servers take no passwords. Their accounts log in here. */
export const ENTRYWAY = 'https://bsky.social';

const didDocument = z.object({
  service: z.array(z.object({ id: z.string(), serviceEndpoint: z.unknown() })),
});

/** What a DID document gives as the account's server. It is anybody's word. */
export const endpointIn = (didDoc: unknown): unknown =>
  didDocument.safeParse(didDoc).data?.service.find(({ id }) => id.endsWith('#atproto_pds'))?.serviceEndpoint;

/**
 * The server that holds the account, if its DID document names one that we should use instead of `service`.
 * A local service is always kept, because its document would lead around any proxy in front of it.
 */
export const pdsOf = (service: string, didDoc: unknown): string | undefined =>
  isLoopback(service) ? undefined : httpsUrl.safeParse(endpointIn(didDoc)).data;
