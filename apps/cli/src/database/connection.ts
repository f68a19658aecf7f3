import { type Connection, type ConnectionConfig, createConnection } from 'mariadb';

const CONNECT_TIMEOUT_MS = 10_000;
const LOOPBACK_HOST = /^(localhost|127(\.\d+){3}|::1)$/;

export async function withConnection<T>(
  databaseUrl: string,
  work: (connection: Connection) => Promise<T>,
  overrides: ConnectionConfig = {},
): Promise<T> {
  const connection = await createConnection({ ...configOf(new URL(databaseUrl)), ...overrides });
  // A connection that breaks also fails the query in flight, which is where it is handled.
  connection.on('error', () => undefined);
  try {
    return await work(connection);
  } finally {
    await connection.end();
  }
}

function configOf(url: URL): ConnectionConfig {
  const host = url.hostname.replace(/^\[|\]$/g, '');
  return {
    host,
    port: Number(url.port || 3306),
    user: decodeURIComponent(url.username),
    password: decodeURIComponent(url.password),
    database: decodeURIComponent(url.pathname.slice(1)),
    connectTimeout: CONNECT_TIMEOUT_MS,
    ssl: url.searchParams.get('ssl') === 'true',
    // Without TLS, the first login after MySQL restarts needs the server's key. Only on loopback can nobody swap it.
    allowPublicKeyRetrieval: LOOPBACK_HOST.test(host) || url.searchParams.get('allowPublicKeyRetrieval') === 'true',
  };
}
