import * as z from 'zod';
import { parseJson } from '../../../net/reply.ts';
import { isSecure } from '../../../net/secure-address.ts';
import type { Unavailable } from '../../port.ts';
import { destinationDown, loginFailed } from '../failures.ts';
import { resolveHandle } from '../resolve.ts';
import type { BlueskyTarget } from '../target.ts';
import { ENTRYWAY, endpointIn } from './address.ts';
import type { Connector } from './connect.ts';
import { isBlueskys } from './own-servers.ts';

const DIRECTORY = 'https://plc.directory';

/** Where an account is. `server` takes its password, and `identifier` goes with that. */
export interface Home {
  kind: 'home';
  identifier: string;
  server: string;
  pds: string;
}

const identity = z.object({ id: z.string(), alsoKnownAs: z.array(z.string()).default([]) });

/**
 * Finds the account's server: the `service` if one is given, and otherwise the one in its DID document. It needs
 * no secret. A DID that is known outranks the handle, which may since have changed, or passed to someone else.
 */
export async function findHome(
  target: BlueskyTarget,
  connect: Connector,
  knownDid?: string,
): Promise<Home | Unavailable> {
  const { service, handle } = target;
  if (service) return { kind: 'home', identifier: knownDid ?? handle, server: service, pds: service };

  const notFound = (why: string) => `The server of @${handle} was not found, so no password was sent. ${why}`;
  const faulty = (why: string) =>
    loginFailed(notFound(`${why} Check the handle, or give its \`service\` in the settings.`));
  let did = knownDid;
  if (!did) {
    const answer = await resolveHandle(connect.resolver, handle);
    if (answer.kind !== 'ok')
      return answer.status === 400 ? faulty(answer.reason) : destinationDown(notFound(answer.reason));
    did = answer.reply.did;
  }

  const answer = await askForDocument(target, connect, did);
  if (!answer) return faulty(`${did} is neither a did:plc nor a did:web.`);
  if ('code' in answer || answer.status !== 200) {
    const why = `The DID document of ${did} could not be read (${'code' in answer ? answer.code : answer.status}).`;
    return destinationDown(notFound(why));
  }
  const document = parseJson(answer.text);
  const { id, alsoKnownAs = [] } = identity.safeParse(document).data ?? {};
  // Anyone can point a handle at a DID, so the document must name the handle in return.
  if (id !== did || !(knownDid || alsoKnownAs.some((name) => name.toLowerCase() === `at://${handle}`))) {
    return faulty(`The DID document of ${did} is for another account.`);
  }
  const pds = URL.parse(String(endpointIn(document)))?.origin;
  if (!pds || !isSecure(pds)) return faulty(`The DID document of ${did} names no https server.`);
  return { kind: 'home', identifier: did, server: isBlueskys(pds) ? ENTRYWAY : pds, pds };
}

function askForDocument({ directory = DIRECTORY }: BlueskyTarget, connect: Connector, did: string) {
  const web = URL.parse(`https://${/^did:web:([\w.-]+)$/.exec(did)?.[1] ?? ''}`)?.origin;
  if (!web && !did.startsWith('did:plc:')) return undefined;
  const { service, timeout, transport } = web ? connect.to(web) : connect.trusted(directory);
  const url = new URL(`${service}/${web ? '.well-known/did.json' : did}`);
  return transport({ url, method: 'GET', headers: { accept: 'application/json' }, timeout });
}
