import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync, writeFileSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { rootCertificates } from 'node:tls';
import { type DatabaseAddress, ignore, parseDatabaseUrl } from '@daymark/common';
import { LaunchError } from '../launch.error';
import { findBinaries, isSupported, obtainBinary, type Products } from '../stores/binaries';
import { MARIADB, MARIADB_TOOLS, MYSQL_TOOLS, type Product } from '../stores/products';
import { findExecutables } from '../stores/search-path';

const ERROR_CHARACTERS = 2000;

// One snapshot and no lock, with no privilege beyond the database's own.
const DUMP_ARGS = [
  '--single-transaction',
  '--hex-blob',
  '--no-tablespaces',
  '--skip-triggers',
  '--skip-add-drop-table',
  '--skip-add-locks',
];
// The file is only SQL, so the client must not take its own commands from it, or read local files for it.
const LOAD_ARGS = ['--binary-mode', '--local-infile=0', '--skip-comments', '--skip-reconnect'];

/** What differs between the tools of MySQL and MariaDB. Either works with both servers. */
interface Dialect {
  readonly client: string;
  readonly firstArgs: string[];
  readonly dumpArgs: string[];
  tlsArgs(caFile: string): string[];
  plainArgs(mayFetchKey: boolean): string[];
}

const MYSQL_DIALECT: Dialect = {
  client: 'mysql',
  firstArgs: ['--no-defaults', '--no-login-paths'],
  dumpArgs: ['--set-gtid-purged=OFF', '--column-statistics=0'],
  tlsArgs: (caFile) => ['--ssl-mode=VERIFY_IDENTITY', `--ssl-ca=${caFile}`],
  plainArgs: (mayFetchKey) => ['--ssl-mode=DISABLED', ...(mayFetchKey ? ['--get-server-public-key'] : [])],
};

const MARIADB_DIALECT: Dialect = {
  client: 'mariadb',
  firstArgs: ['--no-defaults'],
  dumpArgs: [],
  tlsArgs: (caFile) => ['--ssl', '--ssl-verify-server-cert', `--ssl-ca=${caFile}`],
  plainArgs: () => ['--skip-ssl'],
};

interface Run {
  readonly stdin: Writable;
  readonly stdout: Readable;
  /** Rejects unless the tool succeeds. */
  readonly ended: Promise<void>;
}

/** The dump tool and the client, set up for one database. */
export class DatabaseTools {
  private constructor(
    private readonly address: DatabaseAddress,
    private readonly dumpTool: string,
    private readonly dialect: Dialect,
    private readonly stop: AbortSignal,
  ) {}

  /** Prefers the server's own, and installs them if this machine has none. */
  static async obtain(databaseUrl: string, server: Product, stop: AbortSignal): Promise<DatabaseTools> {
    const products: Products = server === MARIADB ? [MARIADB_TOOLS, MYSQL_TOOLS] : [MYSQL_TOOLS, MARIADB_TOOLS];
    const { path, product } = (await findBinaries([products[0]])).find(isSupported) ?? (await obtainBinary(products));
    const dialect = product === MARIADB_TOOLS ? MARIADB_DIALECT : MYSQL_DIALECT;
    return new DatabaseTools(parseDatabaseUrl(databaseUrl), path, dialect, stop);
  }

  async *dump(): AsyncGenerator<Buffer> {
    const { stdin, stdout, ended } = this.run(this.dumpTool, [...DUMP_ARGS, ...this.dialect.dumpArgs]);
    stdin.end();
    yield* stdout as AsyncIterable<Buffer>;
    await ended;
  }

  async load(sql: Readable): Promise<void> {
    const { client } = this.dialect;
    const [path] = findExecutables([client], [dirname(this.dumpTool), dirname(realpathSync(this.dumpTool))]);
    if (!path) throw new LaunchError(`${this.dumpTool} came without ${client}, which loads a backup.`);
    const { stdin, stdout, ended } = this.run(path, LOAD_ARGS);
    stdout.resume();
    // A tool that fails also breaks the pipe, and its own words say more.
    await pipeline(sql, stdin).finally(() => ended);
  }

  private run(tool: string, toolArgs: string[]): Run {
    this.stop.throwIfAborted();
    const { host, port, user, password, database, ssl, allowPublicKeyRetrieval } = this.address.connection;
    const scratch = mkdtempSync(join(tmpdir(), 'daymark-tools-'));
    const caFile = join(scratch, 'authorities.pem');
    if (ssl) writeFileSync(caFile, ssl.ca ?? nodeAuthorities());
    const args = [
      ...this.dialect.firstArgs,
      ...['--protocol=TCP', `--host=${host}`, `--port=${port}`, `--user=${user}`],
      ...['--default-character-set=utf8mb4', '--max-allowed-packet=1G'],
      ...(ssl ? this.dialect.tlsArgs(caFile) : this.dialect.plainArgs(allowPublicKeyRetrieval)),
      ...[...toolArgs, '--', database],
    ];
    // Other users can read a process's arguments, but not its environment. Ctrl-C is for this process to pass on.
    const child = spawn(tool, args, { env: { ...process.env, MYSQL_PWD: password }, detached: true });
    const kill = (): boolean => child.kill('SIGKILL');
    this.stop.addEventListener('abort', kill);
    let words = '';
    child.stderr.on('data', (text: Buffer) => (words = (words + text.toString()).slice(-ERROR_CHARACTERS)));
    const ended = once(child, 'close')
      .then(([status]) => {
        this.stop.throwIfAborted();
        if (status !== 0) throw new LaunchError(`${tool} failed: ${words.trim() || 'it was killed'}`);
      })
      .finally(() => rmSync(scratch, { recursive: true }));
    // It may fail before its output has been read.
    ended.catch(ignore);
    return { stdin: child.stdin, stdout: child.stdout, ended };
  }
}

/** Those that the service itself trusts. */
function nodeAuthorities(): string {
  const extra = process.env.NODE_EXTRA_CA_CERTS;
  return [...rootCertificates, extra ? readFileSync(extra, 'utf8') : ''].join('\n');
}
