import { SECOND } from '../../../domain/time.ts';
import { request, type Transport } from '../../../net/http.ts';
import type { Access } from '../../kind.ts';
import type { BlueskyTarget } from '../target.ts';
import type { Connection } from '../xrpc.ts';
import { ENTRYWAY } from './address.ts';
import { isBlueskys } from './own-servers.ts';

export interface Connector {
  /** To a server that the account, or its DID document, names. */
  to(server: string): Connection & { transport: Transport };
  /** To a service that the settings name. */
  trusted(server: string): Connection & { transport: Transport };
  /** To the service that is asked about handles when there is no login. */
  resolver: Connection;
}

/** A server that was found, and not given, is a stranger's choice. So it is reached only under the guarded rules. */
export function connector(
  target: BlueskyTarget,
  { timeout = 10 * SECOND, transport }: Pick<Access, 'timeout' | 'transport'>,
): Connector {
  let loaded: Promise<Transport> | undefined;
  const guarded: Transport = async (sent) => {
    // Node's HTTP modules are slow to load, and most accounts never need them.
    loaded ??= import('../../../net/guarded-transport.ts').then(({ guardedTransport }) =>
      guardedTransport(target.allowHosts ?? []),
    );
    return (await loaded)(sent);
  };
  const trusted = (service: string) => ({ service, timeout, transport: transport ?? request });
  return {
    trusted,
    to: (service) =>
      target.service || isBlueskys(service)
        ? trusted(service)
        : { service, timeout, transport: transport ?? guarded },
    resolver: trusted(target.service ?? target.resolver ?? ENTRYWAY),
  };
}
