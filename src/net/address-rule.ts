import ipaddr from 'ipaddr.js';

// Only this block is given out for the public internet, though ipaddr.js calls the unassigned rest unicast too.
const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');

/** Whether an IP address is on the public internet. IPv6 forms that wrap an IPv4 address never are. */
export function isPublicAddress(address: string): boolean {
  if (!ipaddr.isValid(address)) return false;
  const parsed = ipaddr.parse(address);
  return parsed.range() === 'unicast' && (parsed.kind() === 'ipv4' || parsed.match(GLOBAL_IPV6));
}

/** A host as a resolver takes it: an IPv6 address has no brackets. */
export const bareHost = (host: string): string => host.toLowerCase().replace(/^\[(.*)\]$/, '$1');

/** An entry names one host exactly, on every port or (as `host:port`) on one. */
export const isAllowedHost = (url: URL, allowHosts: readonly string[]): boolean =>
  allowHosts.map(bareHost).some((entry) => entry === bareHost(url.hostname) || entry === url.host);
