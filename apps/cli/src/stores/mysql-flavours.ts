import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { LaunchError } from '../launch.error';
import { MARIADB, MYSQL, type Product } from './products';
import { findExecutables } from './search-path';

/** What differs between MySQL and MariaDB. Neither can read the other's files. */
export interface Flavour {
  product: Product;
  /** A file that only this flavour keeps among its data. */
  telltaleFile: string;
  serverArgs: string[];
  /** Creates the system tables without opening a port, given the arguments that say where. */
  initialiseCommand(binary: string, placeArgs: string[]): string[];
}

const MYSQL_FLAVOUR: Flavour = {
  product: MYSQL,
  telltaleFile: 'mysql.ibd',
  serverArgs: [
    '--mysqlx=OFF',
    '--loose-innodb-redo-log-capacity=512M',
    // They pay off with many writers at once, and Daymark has a few that write in bulk.
    '--loose-innodb-log-writer-threads=OFF',
    '--secure-file-priv=NULL',
  ],
  initialiseCommand: (binary, placeArgs) => [binary, ...placeArgs, '--initialize-insecure'],
};

const MARIADB_FLAVOUR: Flavour = {
  product: MARIADB,
  telltaleFile: 'aria_log_control',
  serverArgs: ['--loose-innodb-log-file-size=512M'],
  initialiseCommand(binary, placeArgs) {
    const base = dirname(dirname(realpathSync(binary)));
    const [script] = findExecutables(['mariadb-install-db'], [join(base, 'bin'), join(base, 'scripts')]);
    if (!script) throw new LaunchError(`${binary} came without mariadb-install-db, which sets up its data folder.`);
    return [script, ...placeArgs, `--basedir=${base}`, '--skip-test-db', '--skip-name-resolve', '--force'];
  },
};

export function flavourOfProduct(product: Product): Flavour {
  return product === MARIADB ? MARIADB_FLAVOUR : MYSQL_FLAVOUR;
}

export function flavourOfData(dataDir: string): Flavour | undefined {
  return [MYSQL_FLAVOUR, MARIADB_FLAVOUR].find(({ telltaleFile }) => existsSync(join(dataDir, telltaleFile)));
}
