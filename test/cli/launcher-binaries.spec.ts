import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { obtainBinary } from '../../apps/cli/src/stores/binaries';
import { MysqlStore } from '../../apps/cli/src/stores/mysql.store';
import { REDIS, VALKEY } from '../../apps/cli/src/stores/products';

// Whatever this machine has in /usr/sbin must not count.
jest.mock('../../apps/cli/src/stores/search-path', () => {
  const actual = jest.requireActual('../../apps/cli/src/stores/search-path');
  const serverFolders = (products: unknown) =>
    actual.serverFolders(products).filter((folder: string) => folder.startsWith(String(process.env.PATH)));
  return { ...actual, serverFolders };
});
jest.mock('../../apps/cli/src/report', () => ({
  ...jest.requireActual('../../apps/cli/src/report'),
  report: jest.fn(),
}));

const MYSQL_8_4 = 'mysqld  Ver 8.4.2 for Linux on x86_64 (conda-forge)';
const MARIADB_10_11 = 'mariadbd  Ver 10.11.19-MariaDB-0+deb12u1 for debian-linux-gnu on x86_64 (Debian 12)';

let root: string;

beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), 'daymark-binaries-'));
  jest.replaceProperty(process, 'env', { PATH: root, XDG_CACHE_HOME: root });
});

afterEach(() => {
  jest.restoreAllMocks();
  rmSync(root, { recursive: true });
});

function program(name: string, script: string) {
  writeFileSync(join(root, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
}

function dataFolderWith(file: string, text = '') {
  mkdirSync(join(root, 'mysql/data'), { recursive: true });
  writeFileSync(join(root, 'mysql/data', file), text);
  return join(root, 'mysql');
}

describe('finding a server', () => {
  it('refuses a Redis that is too old, unless there is a Valkey beside it', async () => {
    program('redis-server', 'echo "Redis server v=6.2.14 sha=0"');
    await expect(obtainBinary([REDIS, VALKEY])).rejects.toThrow('is Redis 6.2.14, which is too old');

    program('valkey-server', 'echo "Valkey server v=8.1.0 sha=0"');
    expect(await obtainBinary([REDIS, VALKEY])).toMatchObject({ product: VALKEY, version: '8.1.0' });
  });

  it('knows that MariaDB 10.6 is older than 10.11, even under the name mysqld', async () => {
    program('mysqld', 'echo "mysqld  Ver 10.6.18-MariaDB for Linux"');

    await expect(MysqlStore.open(join(root, 'mysql'))).rejects.toThrow('is MariaDB 10.6.18, which is too old');
  });

  it('opens a data folder only with the flavour that made it', async () => {
    const dir = dataFolderWith('aria_log_control');
    program('mysqld', `echo "${MYSQL_8_4}"`);
    await expect(MysqlStore.open(dir)).rejects.toThrow('was made by MariaDB, and MySQL');

    program('mariadbd', `echo "${MARIADB_10_11}"`);
    expect((await MysqlStore.open(dir)).name).toBe('MariaDB');
  });

  it('does not let a newer MySQL upgrade a data folder until it is told to', async () => {
    const dir = dataFolderWith('mysql.ibd');
    dataFolderWith('mysql_upgrade_history', '{"file_format":"1","upgrade_history":[{"version":"8.4.0"}]}');
    program('mysqld', `echo "${MYSQL_8_4.replace('8.4.2', '9.6.0')}"`);
    await expect(MysqlStore.open(dir)).rejects.toThrow(
      /belongs to MySQL 8.4.*no way back.*echo 9.6 > \S+daymark-series/s,
    );

    mkdirSync(join(root, 'daymark/mysql/bin'), { recursive: true });
    program('daymark/mysql/bin/mysqld', `echo "${MYSQL_8_4}"`);
    expect((await MysqlStore.open(dir)).options.binary).toBe(join(root, 'daymark/mysql/bin/mysqld'));

    dataFolderWith('daymark-series', '9.6\n');
    expect((await MysqlStore.open(dir)).options.binary).toBe(join(root, 'mysqld'));
    rmSync(join(root, 'mysqld'));
    await expect(MysqlStore.open(dir)).rejects.toThrow(/is 8.4.2, which cannot read it.\nPut MySQL 9.6 on PATH.$/);
  });

  it('holds MariaDB to its series too', async () => {
    const dir = dataFolderWith('aria_log_control');
    dataFolderWith('mysql_upgrade_info', '10.11.19-MariaDB');
    program('mariadbd', `echo "${MARIADB_10_11.replace('10.11.19', '11.8.2')}"`);
    await expect(MysqlStore.open(dir)).rejects.toThrow('belongs to MariaDB 10.11');
  });

  it('installs a missing server into the cache, with the first package manager that succeeds', async () => {
    program('downloaded', 'echo "Redis server v=8.0.0 sha=0"');
    program('micromamba', 'exit 1');
    program('conda', `PATH=/bin:/usr/bin; mkdir -p "$4/bin" && cp "${root}/downloaded" "$4/bin/redis-server"`);

    expect((await obtainBinary([REDIS, VALKEY])).path).toBe(join(root, 'daymark/redis/bin/redis-server'));
  });

  it('prints the command for this system when it cannot install one', async () => {
    program('dnf', 'exit 1');

    await expect(obtainBinary([REDIS, VALKEY])).rejects.toThrow(/dnf install valkey\nOr set REDIS_URL/);
  });
});
