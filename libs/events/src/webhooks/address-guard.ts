import { isIP } from 'node:net';
import ipaddr, { IPv6, type IPv4 } from 'ipaddr.js';

type Address = IPv4 | IPv6;

/** All that IANA gives out for global unicast. It leaves out the IPv4-compatible and NAT64 forms. */
const GLOBAL_IPV6 = IPv6.parseCIDR('2000::/3');
/** The parser would take `::a.b.c.d` for `::ffff:a.b.c.d`, which the system does not. */
const IPV4_COMPATIBLE = /^::\d+\./;

function isIsatap({ parts: [, , , , flags = 0, marker] }: IPv6): boolean {
  return marker === 0x5efe && (flags & 0xfcff) === 0;
}

function isPublic(address: Address): boolean {
  if (address.range() !== 'unicast') return false;
  return !(address instanceof IPv6) || (address.match(GLOBAL_IPV6) && !isIsatap(address));
}

function isWithin(address: Address, network: string): boolean {
  const range = ipaddr.parseCIDR(network.includes('/') ? network : `${network}/${isIP(network) === 4 ? 32 : 128}`);
  return range[0].kind() === address.kind() && address.match(range);
}

function isAllowed(text: string, privateNetworks: readonly string[]): boolean {
  if (isIP(text) === 0 || IPV4_COMPATIBLE.test(text)) return false;
  // An IPv4-mapped address reaches the IPv4 host, so it is judged as that.
  const address = ipaddr.process(text);
  return (
    isPublic(address) ||
    privateNetworks.some((network) => isWithin(address, network) || isWithin(ipaddr.parse(text), network))
  );
}

/** The first of a host's addresses that is neither public nor in a listed network. One is enough to refuse the host. */
export function refusedAddress(addresses: readonly string[], privateNetworks: readonly string[]): string | undefined {
  return addresses.find((address) => !isAllowed(address, privateNetworks));
}
