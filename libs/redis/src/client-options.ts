import { isIP } from 'node:net';
import type { ConnectionOptions } from 'node:tls';
import type { RedisAddress, RedisHost, RedisLogin } from '@daymark/common';
import type { ClusterOptions, RedisOptions } from 'ioredis';

const TIMEOUT_MS = 1500;
/** Short, since one frozen sentinel or node holds up the question to the next. */
const DISCOVERY_TIMEOUT_MS = 1000;
const REDIRECT_DELAY_MS = 20;

/** A command is sent once and now, or it fails. ioredis would otherwise run it late, or twice. */
const ONCE_AND_NOW = {
  enableOfflineQueue: false,
  autoResendUnfulfilledCommands: false,
  maxRetriesPerRequest: 0,
  commandTimeout: TIMEOUT_MS,
  connectTimeout: 2 * TIMEOUT_MS,
  // Drops the connection to a frozen server, so that later commands fail at once.
  socketTimeout: TIMEOUT_MS,
  disconnectTimeout: 100,
} satisfies RedisOptions;

function reconnectDelayMs(attempt: number): number {
  return Math.min(attempt * 50, 500);
}

/** Node sends no server name unless it is told to, and hosted Redis is often routed by it. */
function tlsFor({ tls }: RedisAddress, host?: string): ConnectionOptions | undefined {
  return tls && { ca: tls.ca, servername: tls.servername ?? (host === undefined || isIP(host) ? undefined : host) };
}

/** For one given server, which may be a sentinel. */
export function serverOptions(address: RedisAddress, server: RedisHost, login: RedisLogin): RedisOptions {
  return { ...ONCE_AND_NOW, ...server, ...login, tls: tlsFor(address, server.host), retryStrategy: reconnectDelayMs };
}

/** For the one master of a standalone or Sentinel set-up. */
export function masterOptions(address: RedisAddress): RedisOptions {
  const { hosts, login, db, sentinel } = address;
  // A master that was demoted keeps its connections. Connecting anew asks DNS, or the sentinels, again.
  const reconnectOnError = (error: Error): boolean => error.message.startsWith('READONLY');
  if (!sentinel) return { ...serverOptions(address, hosts[0] as RedisHost, login), db, reconnectOnError };
  return {
    ...ONCE_AND_NOW,
    ...login,
    db,
    reconnectOnError,
    retryStrategy: reconnectDelayMs,
    name: sentinel.masterName,
    sentinels: [...hosts],
    sentinelUsername: sentinel.login.username,
    sentinelPassword: sentinel.login.password,
    sentinelCommandTimeout: DISCOVERY_TIMEOUT_MS,
    sentinelRetryStrategy: reconnectDelayMs,
    tls: tlsFor(address),
    sentinelTLS: tlsFor(address),
    enableTLSForSentinelMode: address.tls !== undefined,
  };
}

export function clusterOptions(address: RedisAddress): ClusterOptions {
  return {
    redisOptions: { ...ONCE_AND_NOW, ...address.login, tls: tlsFor(address) },
    enableOfflineQueue: false,
    // Zero turns off resending after a lost connection, and waiting for a failover.
    retryDelayOnFailover: 0,
    retryDelayOnClusterDown: 0,
    // Redis has not run a command that it redirects. These follow it for a third of a second at most.
    retryDelayOnMoved: REDIRECT_DELAY_MS,
    retryDelayOnTryAgain: REDIRECT_DELAY_MS,
    maxRedirections: 16,
    // A Cluster that is down says so in answer to each command.
    enableReadyCheck: false,
    slotsRefreshTimeout: DISCOVERY_TIMEOUT_MS,
    clusterRetryStrategy: reconnectDelayMs,
    // Keeps host names, which certificates are checked against.
    dnsLookup: (host, found) => found(null, host),
  };
}
