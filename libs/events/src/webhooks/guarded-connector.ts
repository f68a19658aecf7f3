import type { LookupAddress, LookupOptions } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { isIP, type LookupFunction } from 'node:net';
import { buildConnector } from 'undici';
import { refusedAddress } from './address-guard';

/** Resolves a host, and fails unless a webhook may reach all its addresses. */
export async function resolveAllowed(
  host: string,
  privateNetworks: readonly string[],
  options: LookupOptions = {},
): Promise<LookupAddress[]> {
  const found = await lookup(host, { ...options, all: true });
  const refused = refusedAddress(
    found.map(({ address }) => address),
    privateNetworks,
  );
  if (refused === undefined) return found;
  throw new Error(`${refused} is not a public address, and DAYMARK_WEBHOOK_PRIVATE_NETWORKS does not list it`);
}

/** Hands a socket the very addresses that were checked, so DNS cannot change in between. */
export function guardedLookup(privateNetworks: readonly string[]): LookupFunction {
  return (host, options, done) => {
    resolveAllowed(host, privateNetworks, options).then(
      (addresses) => done(null, addresses),
      (error: unknown) => done(error as Error, []),
    );
  };
}

export function guardedConnector(privateNetworks: readonly string[], timeoutMs: number): buildConnector.connector {
  // With `autoSelectFamily`, a socket asks its lookup for a list of addresses, and tries them in turn.
  const connect = buildConnector({
    lookup: guardedLookup(privateNetworks),
    autoSelectFamily: true,
    timeout: timeoutMs,
  });
  return (options, done) => {
    // A socket does not call its lookup for a host that is already an address.
    const checked =
      isIP(options.hostname) === 0 ? Promise.resolve() : resolveAllowed(options.hostname, privateNetworks);
    checked.then(() => connect(options, done)).catch((error: unknown) => done(error as Error, null));
  };
}
