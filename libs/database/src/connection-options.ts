import type { PoolConfig } from 'mariadb';

const LOOPBACK = /^(localhost|127(\.\d+){3}|::1)$/;

/** Reads the URL as Prisma's own tools do, so that migrations and the service reach the same server the same way. */
export function poolOptions(databaseUrl: string): PoolConfig {
  const url = new URL(databaseUrl);
  const host = url.hostname.replace(/^\[|\]$/g, '');
  return {
    host,
    port: Number(url.port || 3306),
    user: decodeURIComponent(url.username),
    password: decodeURIComponent(url.password),
    database: decodeURIComponent(url.pathname.slice(1)),
    ssl: url.searchParams.get('ssl') === 'true',
    // After a restart, MySQL 8 wants TLS or this. Only a network between the two makes it a risk.
    allowPublicKeyRetrieval: LOOPBACK.test(host) || url.searchParams.get('allowPublicKeyRetrieval') === 'true',
    connectionLimit: Number(url.searchParams.get('connection_limit') ?? 20),
    minimumIdle: 2,
    connectTimeout: 2000,
    acquireTimeout: 3000,
    // Gap locks would make bulk writes and single members wait for each other.
    initSql: 'SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED',
  };
}
