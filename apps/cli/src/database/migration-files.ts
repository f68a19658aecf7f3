import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../package-root';

export interface Migration {
  name: string;
  sqlFile: string;
}

/** The migrations of this version, oldest first. */
export function listMigrations(): Migration[] {
  const folder = join(packageRoot(), 'prisma', 'migrations');
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name)
    .sort()
    .map((name) => ({ name, sqlFile: join(folder, name, 'migration.sql') }));
}
