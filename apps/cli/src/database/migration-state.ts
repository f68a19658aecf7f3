import type { Connection } from 'mariadb';
import { LaunchError } from '../launch.error';
import { listMigrations, type Migration } from './migration-files';
import { MIGRATIONS_TABLE, RESTORING_TABLE, someOf, tablesOf } from './tables';

export interface MigrationState {
  readonly applied: readonly Migration[];
  readonly pending: readonly Migration[];
  /** Those of the pending ones that have begun. They are running, or were cut off. */
  readonly begun: readonly Migration[];
}

interface Row {
  readonly name: string;
  readonly finishedAt: Date | null;
}

/** Refuses a database that this version must not touch. */
export async function migrationStateOf(connection: Connection): Promise<MigrationState> {
  const tables = await tablesOf(connection);
  if (tables.includes(RESTORING_TABLE)) {
    throw new LaunchError(
      'A restore into this database has not finished. Wait for it or, if it was cut off, run `daymark restore` again.',
    );
  }
  const rows = tables.includes(MIGRATIONS_TABLE)
    ? await connection.query<Row[]>(
        `SELECT migration_name AS name, finished_at AS finishedAt FROM ${MIGRATIONS_TABLE} WHERE rolled_back_at IS NULL`,
      )
    : [];
  const all = listMigrations();
  const recorded = all.filter(({ name }) => rows.some((row) => row.name === name));
  const unknown = rows.map(({ name }) => name).filter((name) => !all.some((known) => known.name === name));

  const others = tables.filter((table) => table !== MIGRATIONS_TABLE || unknown.length > 0);
  if (recorded.length === 0 && others.length > 0) {
    throw new LaunchError(
      `The database in DATABASE_URL has tables that Daymark did not make (${someOf(others)}). Nothing was changed.\n` +
        'Daymark needs a database of its own. Make one with CREATE DATABASE, on the same server if you like, and ' +
        'name it in DATABASE_URL.',
    );
  }
  if (unknown.length > 0) {
    throw new LaunchError(
      `A later version of Daymark has migrated this database (${someOf(unknown)}), and this one could damage it.\n` +
        'Run the later version, or restore a backup from before the upgrade.',
    );
  }

  const applied = recorded.filter(({ name }) => rows.some((row) => row.name === name && row.finishedAt !== null));
  const isPending = (migration: Migration): boolean => !applied.includes(migration);
  return { applied, pending: all.filter(isPending), begun: recorded.filter(isPending) };
}
