import type { RedisAddress, RedisHost, RedisLogin } from '@daymark/common';
import type { ClusterOptions, RedisOptions } from 'ioredis';
import { named, NamingConnector } from './server-names';

const CONNECT_TIMEOUT_MS = 3000;
/** Short, since one frozen sentinel or node holds up the question to the next. */
const DISCOVERY_TIMEOUT_MS = 1000;
const REDIRECT_DELAY_MS = 20;

/** A command is sent once and now, or it fails. ioredis would otherwise run it late, or twice. See also `dropWhenSilent`. */
const ONCE_AND_NOW = {
  enableOfflineQueue: false,
  autoResendUnfulfilledCommands: false,
  maxRetriesPerRequest: 0,
  connectTimeout: CONNECT_TIMEOUT_MS,
  disconnectTimeout: 100,
} satisfies RedisOptions;

function reconnectDelayMs(attempt: number): number {
  return Math.min(attempt * 50, 500);
}

/** For one given server, which may be a sentinel. */
export function serverOptions(address: RedisAddress, server: RedisHost, login: RedisLogin): RedisOptions {
  return {
    ...ONCE_AND_NOW,
    ...server,
    ...login,
    tls: named(address.tls, server.host),
    retryStrategy: reconnectDelayMs,
  };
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
    Connector: NamingConnector,
    tls: address.tls,
    enableTLSForSentinelMode: address.tls !== undefined,
  };
}

export function clusterOptions(address: RedisAddress): ClusterOptions {
  return {
    redisOptions: { ...ONCE_AND_NOW, ...address.login, tls: address.tls },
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
