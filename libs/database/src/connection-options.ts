import { parseDatabaseUrl } from '@daymark/common';
import type { PoolConfig } from 'mariadb';

export function poolOptions(databaseUrl: string): PoolConfig {
  const { connection, connectionLimit } = parseDatabaseUrl(databaseUrl);
  return {
    ...connection,
    connectionLimit,
    minimumIdle: 2,
    connectTimeout: 2000,
    acquireTimeout: 3000,
    keepAliveDelay: 10_000,
    // Gap locks would make bulk writes and single members wait for each other.
    initSql: 'SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED',
  };
}

/** Requests wait for the main thread, while the worker's tasks can take turns. */
const MAIN_SHARE = 0.6;
const SMALLEST_POOL = 2;

export type PoolThread = 'main' | 'worker' | 'both';
export const POOL_THREAD = Symbol('PoolThread');

/** A thread's part of the replica's connections. Each thread has one more, to watch the server. */
export function poolSize(connectionLimit: number, thread: PoolThread): number {
  const pooled = Math.max(connectionLimit - 2, 2 * SMALLEST_POOL);
  const main = Math.round(pooled * MAIN_SHARE);
  return { main, worker: pooled - main, both: pooled + 1 }[thread];
}
