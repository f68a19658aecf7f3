import type { RedisAddress } from '@daymark/common';
import type { Redis } from 'ioredis';

const OLDEST_MAJOR_VERSION = 7;

export interface ServerFacts {
  readonly version: string;
  readonly mode: string;
  readonly isAppendOnly: boolean;
}

/** From INFO, since hosted Redis often blocks CONFIG. */
export async function factsOf(server: Redis): Promise<ServerFacts> {
  const info = await server.info();
  const field = (name: string): string | undefined => new RegExp(`^${name}:(.*)$`, 'm').exec(info)?.[1];
  return {
    version: field('redis_version') ?? 'unknown',
    // Valkey 8 calls it server_mode.
    mode: field('cluster_enabled') === '1' ? 'cluster' : (field('(?:redis|server)_mode') ?? 'standalone'),
    isAppendOnly: field('aof_enabled') !== '0',
  };
}

/** Why a server that should hold Daymark's data cannot, if it cannot. */
export function faultOf({ version, mode }: ServerFacts, { topology, tls }: RedisAddress): string | undefined {
  if (parseInt(version) < OLDEST_MAJOR_VERSION) {
    return `The server in REDIS_URL is Redis ${version}. Daymark needs Redis 7.0 or later, or Valkey.`;
  }
  if (mode === (topology === 'cluster' ? 'cluster' : 'standalone')) return undefined;
  const scheme = tls ? 'rediss' : 'redis';
  if (mode === 'cluster') return `The server in REDIS_URL is a Cluster node. Begin the URL with ${scheme}+cluster://`;
  if (mode === 'sentinel') {
    return `The server in REDIS_URL is a sentinel. Write the URL as ${scheme}+sentinel://host:port/master-name`;
  }
  return `The server in REDIS_URL is not part of a Cluster. Begin the URL with ${scheme}://`;
}
