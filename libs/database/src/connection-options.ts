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
    // Gap locks would make bulk writes and single members wait for each other.
    initSql: 'SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED',
  };
}
