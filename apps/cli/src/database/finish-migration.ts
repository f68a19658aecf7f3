import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Connection, SqlError } from 'mariadb';
import { LaunchError } from '../launch.error';
import { messageOf } from '../report';
import type { Migration } from './migration-files';
import { MIGRATIONS_TABLE } from './tables';

/** What a statement gets if it has run before. A test holds every migration to bearing a second run. */
const DONE_BEFORE = [
  'ER_TABLE_EXISTS_ERROR',
  'ER_DUP_FIELDNAME',
  'ER_DUP_KEYNAME',
  'ER_DUP_ENTRY',
  'ER_CANT_DROP_FIELD_OR_KEY',
];

export const GOES_ON = 'Mend the cause and start again. The migration goes on where it stopped.';

/**
 * Runs what is left of a migration, which Prisma refuses to do. MySQL cannot roll back half a migration, but each
 * statement has taken effect wholly or not at all.
 */
export async function finishMigration(connection: Connection, { name, sqlFile }: Migration): Promise<void> {
  const sql = readFileSync(sqlFile, 'utf8');
  const own = 'migration_name = ? AND rolled_back_at IS NULL';
  await connection.query(
    `INSERT INTO ${MIGRATIONS_TABLE} (id, checksum, migration_name)
     SELECT UUID(), ?, ? FROM DUAL WHERE NOT EXISTS (SELECT 1 FROM ${MIGRATIONS_TABLE} WHERE ${own})`,
    [createHash('sha256').update(sql).digest('hex'), name, name],
  );
  for (const statement of sql.split(/;\s*$/m).filter((part) => part.trim() !== '')) {
    await connection.query(statement).catch((error: unknown) => {
      const { code, sqlMessage } = error as Partial<SqlError>;
      if (DONE_BEFORE.includes(code ?? '')) return;
      if (code === 'ER_BAD_FIELD_ERROR' && statement.includes('RENAME COLUMN')) return;
      throw new LaunchError(`The migration ${name} failed: ${sqlMessage ?? messageOf(error)}\n${GOES_ON}`);
    });
  }
  await connection.query(`UPDATE ${MIGRATIONS_TABLE} SET finished_at = NOW(3) WHERE ${own}`, [name]);
}
