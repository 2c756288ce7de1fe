import { expect, test } from 'vitest';
import { isAllowedHost, isPublicAddress } from '../../src/net/address-rule.ts';

test.each(['1.1.1.1', '172.15.255.255', '172.32.0.0', '100.128.0.0', '2606:4700::1111'])(
  '%s is public',
  (address) => {
    expect(isPublicAddress(address)).toBe(true);
  },
);

test.each([
  ['unspecified', ['0.0.0.0', '0.1.2.3', '::']],
  ['loopback', ['127.0.0.1', '127.255.0.9', '::1']],
  ['private', ['10.0.0.1', '172.16.0.0', '172.31.255.255', '192.168.1.1', 'fc00::1', 'fd00:ec2::254']],
  ['link-local', ['169.254.169.254', 'fe80::1', 'fe80::1%eth0']],
  ['shared', ['100.64.0.1', '100.127.255.255']],
  ['multicast and broadcast', ['224.0.0.1', '255.255.255.255', 'ff02::1']],
  ['reserved', ['192.0.2.1', '198.18.0.1', '240.0.0.1', '2001:db8::1', 'fec0::1', '4000::1']],
  [
    'wrapped IPv4',
    ['::ffff:127.0.0.1', '::ffff:a00:1', '::10.0.0.1', '::a00:1', '64:ff9b::a00:1', '2002:a00:1::'],
  ],
  ['malformed', ['', 'example.com', '1.2.3.4.5']],
])('%s addresses are not public', (_, addresses) => {
  expect(addresses.filter(isPublicAddress)).toEqual([]);
});

test.each([
  ['http://wiki.lan:8080/', 'Wiki.LAN', true],
  ['http://wiki.lan:8080/', 'wiki.lan:8080', true],
  ['http://wiki.lan:8081/', 'wiki.lan:8080', false],
  ['http://[::1]/', '::1', true],
  ['http://[::1]/', '[::1]', true],
  ['http://other.wiki.lan/', 'wiki.lan', false],
  ['http://wiki.lan@other.lan/', 'wiki.lan', false],
])('%s with %s in allowHosts: %s', (url, entry, allowed) => {
  expect(isAllowedHost(new URL(url), [entry])).toBe(allowed);
});
