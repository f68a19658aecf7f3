import type { Connection } from 'mariadb';

/** Exists from the start of a restore to its end, so that nothing takes half a backup for a database. */
export const RESTORING_TABLE = '_daymark_restoring';
export const MIGRATIONS_TABLE = '_prisma_migrations';

const NAMES_SHOWN = 3;

export async function tablesOf(connection: Connection): Promise<string[]> {
  return (await connection.query<[string][]>({ sql: 'SHOW TABLES', rowsAsArray: true })).flat();
}

export function someOf(names: readonly string[]): string {
  const more = names.length > NAMES_SHOWN ? ` and ${names.length - NAMES_SHOWN} more` : '';
  return names.slice(0, NAMES_SHOWN).join(', ') + more;
}
