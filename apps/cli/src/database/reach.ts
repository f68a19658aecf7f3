import { parseDatabaseUrl } from '@daymark/common';
import type { Connection, SqlError } from 'mariadb';
import { LaunchError } from '../launch.error';
import { messageOf } from '../report';
import { withConnection } from './connection';

/** Like `withConnection`, but says what to do about a failure. `create` makes the database if it is missing. */
export async function withDatabase<T>(
  databaseUrl: string,
  work: (connection: Connection) => Promise<T>,
  { create = false } = {},
): Promise<T> {
  const { database } = parseDatabaseUrl(databaseUrl).connection;
  const enter = async (connection: Connection): Promise<T> => {
    const name = connection.escapeId(database);
    await connection.query(`USE ${name}`).catch(async (error: unknown) => {
      if (!create || (error as SqlError).code !== 'ER_BAD_DB_ERROR') throw error;
      await connection.query(`CREATE DATABASE IF NOT EXISTS ${name}`);
      await connection.query(`USE ${name}`);
    });
    return work(connection);
  };
  let isConnected = false;
  try {
    return await withConnection(
      databaseUrl,
      (connection) => {
        isConnected = true;
        return enter(connection);
      },
      { database: undefined },
    );
  } catch (error) {
    const { code, sqlMessage, sqlState } = error as Partial<SqlError>;
    if ((isConnected as boolean) && sqlState === undefined) throw error;
    const cause = sqlMessage || messageOf(error) || code;
    const advice = adviceFor(code, cause);
    throw new LaunchError(`Cannot use MySQL at ${new URL(databaseUrl).host}: ${cause ?? 'no answer'}\n${advice}`, {
      cause: error,
    });
  }
}

function adviceFor(code: SqlError['code'] | undefined, cause: string | null | undefined): string {
  if (code === 'ER_CANNOT_RETRIEVE_RSA_KEY') {
    return 'Add ssl=true to the query of DATABASE_URL or, on a network you trust, allowPublicKeyRetrieval=true.';
  }
  if (code === 'ER_DBACCESS_DENIED_ERROR' || code === 'ER_TABLEACCESS_DENIED_ERROR') {
    return "Check the database's name in DATABASE_URL, and grant the account all privileges on that database.";
  }
  return cause?.includes('certificate')
    ? 'The certificate must name the host in DATABASE_URL. For a private authority, add ca=/path/to/ca.pem to the query.'
    : 'Check DATABASE_URL, and that the server is running.';
}

/** Runs `work` unless another connection to the server has one of the locks. They end with the connection. */
export async function ifUnlocked<T>(
  connection: Connection,
  names: readonly string[],
  work: () => Promise<T>,
): Promise<T | undefined> {
  try {
    for (const name of names) {
      const [{ taken }] = await connection.query<[{ taken: unknown }]>('SELECT GET_LOCK(?, 0) AS taken', [name]);
      if (Number(taken) !== 1) return undefined;
    }
    return await work();
  } finally {
    if (connection.isValid()) await connection.query('DO RELEASE_ALL_LOCKS()');
  }
}
