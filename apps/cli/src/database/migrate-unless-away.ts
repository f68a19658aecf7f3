import { existsSync, readFileSync } from 'node:fs';
import { isMysqlAway, placeOfDatabase } from '@daymark/common';
import { report } from '../report';
import { writePrivateFile } from '../system/private-files';
import { migrate, type MigrationFiles } from './migrate';
import { listMigrations } from './migration-files';

/** Does without a MySQL that is away, if `noteFile` says that this release has seen the database up to date. */
export async function migrateUnlessAway(
  databaseUrl: string,
  files: MigrationFiles,
  noteFile: string,
  stop?: AbortSignal,
): Promise<void> {
  const note = [placeOfDatabase(databaseUrl), ...listMigrations().map(({ name }) => name), ''].join('\n');
  const isNoted = existsSync(noteFile) && readFileSync(noteFile, 'utf8') === note;
  try {
    await migrate(databaseUrl, files, stop);
  } catch (error) {
    if (!isNoted || !isMysqlAway((error as Error).cause ?? error)) throw error;
    report('MySQL is away. Its tables were up to date at the last start');
  }
  if (!isNoted) writePrivateFile(noteFile, note);
}
