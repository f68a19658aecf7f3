import { ignore, within } from '@daymark/common';
import { DatabaseAway, poolOptions, type Prisma } from '@daymark/database';
import { createConnection, type SqlError } from 'mariadb';

/** One statement may count every month of every member. */
const STATEMENT_TIMEOUT_MS = 30 * 60_000;
/** A lock wait time-out and a deadlock. */
const PASSING_ERRORS = [1205, 1213];

export type Query = <Row>(statement: Prisma.Sql) => Promise<Row[]>;

/** Lends a connection outside the pool, for a snapshot or a lock that outlasts the pool's time limits. */
export async function withOwnConnection<T>(
  databaseUrl: string,
  signal: AbortSignal,
  work: (query: Query) => Promise<T>,
): Promise<T> {
  const options = { ...poolOptions(databaseUrl), bigIntAsNumber: true, keepAliveDelay: 10_000 };
  const connection = await createConnection(options).catch((error: unknown) => {
    throw new DatabaseAway(error);
  });
  // A broken connection also fails the next statement, which is where it is handled.
  connection.on('error', ignore);
  const close = (): void => connection.destroy();
  signal.addEventListener('abort', close);
  try {
    return await work(async <Row>({ sql, values }: Prisma.Sql) => {
      signal.throwIfAborted();
      const rows = connection.query<Row[]>(sql, values).catch((error: unknown) => {
        const { fatal, errno } = error as SqlError;
        throw fatal || PASSING_ERRORS.includes(errno) ? new DatabaseAway(error) : error;
      });
      return within(STATEMENT_TIMEOUT_MS, rows, () => new DatabaseAway('no answer to a recount'));
    });
  } finally {
    signal.removeEventListener('abort', close);
    close();
  }
}
