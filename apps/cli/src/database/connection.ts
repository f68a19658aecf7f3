import { type Connection, type ConnectionConfig, createConnection } from 'mariadb';
// eslint-disable-next-line daymark/library-imports -- Jest's global set-up loads this file, and knows no aliases.
import { parseDatabaseUrl } from '../../../../libs/common/src/database-url';

const CONNECT_TIMEOUT_MS = 10_000;

export async function withConnection<T>(
  databaseUrl: string,
  work: (connection: Connection) => Promise<T>,
  overrides: ConnectionConfig = {},
): Promise<T> {
  const connection = await createConnection({
    ...parseDatabaseUrl(databaseUrl).connection,
    connectTimeout: CONNECT_TIMEOUT_MS,
    ...overrides,
  });
  // A connection that breaks also fails the query in flight, which is where it is handled.
  connection.on('error', () => undefined);
  try {
    return await work(connection);
  } finally {
    await connection.end();
  }
}
