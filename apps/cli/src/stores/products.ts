/** A server that can be a private store, or a database's tools. */
export interface Product {
  name: string;
  /** The variable that names a server of the user's own instead. */
  variable?: 'REDIS_URL' | 'DATABASE_URL';
  commands: string[];
  /** Matches this product's `--version` alone, and captures the version. The forks answer to each other's commands. */
  versionPattern: RegExp;
  oldestVersion: string;
  /** Package names, separated by spaces. Those for apt start no system service. */
  packages: { conda?: string; apt?: string; brew?: string; dnf?: string; pacman?: string; apk?: string };
}

export const REDIS: Product = {
  name: 'Redis',
  variable: 'REDIS_URL',
  commands: ['redis-server'],
  versionPattern: /^Redis server v=([\d.]+)/,
  oldestVersion: '7.0',
  packages: { conda: 'redis-server', apt: 'redis-tools', brew: 'redis', apk: 'redis' },
};

export const VALKEY: Product = {
  name: 'Valkey',
  variable: 'REDIS_URL',
  commands: ['valkey-server', 'redis-server'],
  versionPattern: /^(?:Valkey server|Server) v=([\d.]+)/,
  oldestVersion: '7.2',
  packages: { dnf: 'valkey', pacman: 'valkey' },
};

export const MYSQL: Product = {
  name: 'MySQL',
  variable: 'DATABASE_URL',
  commands: ['mysqld'],
  versionPattern: / Ver ([\d.]+)(?!.*MariaDB)/,
  oldestVersion: '8.4',
  packages: { conda: 'mysql-server=8.4', brew: 'mysql@8.4' },
};

export const MARIADB: Product = {
  name: 'MariaDB',
  variable: 'DATABASE_URL',
  commands: ['mariadbd', 'mysqld'],
  versionPattern: / Ver ([\d.]+).*MariaDB/,
  oldestVersion: '10.11',
  packages: {
    apt: 'mariadb-server-core mariadb-client-core',
    brew: 'mariadb',
    dnf: 'mariadb-server',
    pacman: 'mariadb',
    apk: 'mariadb mariadb-client',
  },
};

export const MYSQL_TOOLS: Product = {
  name: 'mysqldump',
  commands: ['mysqldump'],
  versionPattern: / Ver ([\d.]+)(?!.*(?:MariaDB|Distrib))/,
  oldestVersion: '8.4',
  packages: { conda: 'mysql-client=8.4' },
};

export const MARIADB_TOOLS: Product = {
  name: 'mariadb-dump',
  commands: ['mariadb-dump'],
  versionPattern: /([\d.]+)-MariaDB/,
  oldestVersion: '10.11',
  packages: { apt: 'mariadb-client' },
};

export function isAtLeast(version: string, oldest: string): boolean {
  return version.localeCompare(oldest, 'en', { numeric: true }) >= 0;
}
