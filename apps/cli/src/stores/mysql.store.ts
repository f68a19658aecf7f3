import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { totalmem } from 'node:os';
import { join } from 'node:path';
import { withConnection } from '../database/connection';
import { LOOPBACK, reservePort } from '../system/ports';
import { syncFolder, writePrivateFile } from '../system/private-files';
import type { Products } from './binaries';
import { binaryFor, keepSeries } from './mysql-binary';
import { type Flavour, flavourOfProduct } from './mysql-flavours';
import { PrivateStore, type StoreOptions } from './private-store';
import { MARIADB, MYSQL } from './products';

const DATA = 'data';
const DRAFT = 'data.draft';
/** Present until the first migration is through, or a restore begins. Up to then the database holds nothing worth keeping. */
const UNUSED_MARK = 'daymark-unused';

/** An eighth of the memory, taken only as it is needed. Ten million members' current rows fill about 2 GB. */
const BUFFER_POOL_MB = Math.max(
  256,
  Math.round(Math.min(totalmem(), process.constrainedMemory() || Infinity) / 8 / 2 ** 20),
);

const SERVER_ARGS = [
  `--bind-address=${LOOPBACK}`,
  // No Unix socket: it would be a second way in, and its path is limited to about 100 bytes.
  '--socket=',
  '--pid-file=server.pid',
  '--skip-name-resolve',
  '--skip-log-bin',
  '--local-infile=OFF',
  '--performance-schema=OFF',
  '--character-set-server=utf8mb4',
  '--max-allowed-packet=64M',
  '--max-connections=500',
  `--innodb-buffer-pool-size=${BUFFER_POOL_MB}M`,
  '--innodb-flush-log-at-trx-commit=1',
];

export class MysqlStore extends PrivateStore {
  readonly name: string;

  private constructor(
    options: StoreOptions,
    port: number,
    private readonly flavour: Flavour,
    private readonly version: string,
  ) {
    super(options, port);
    this.name = flavour.product.name;
  }

  get url(): string {
    return `mysql://daymark:${this.password}@${LOOPBACK}:${this.port}/daymark`;
  }

  /** `products` are those that may make the data, if there is none yet. */
  static async open(dir: string, extraArgs?: string[], products: Products = [MYSQL, MARIADB]): Promise<MysqlStore> {
    const { path, product, version } = await binaryFor(join(dir, DATA), products);
    return new MysqlStore({ dir, binary: path, extraArgs }, await reservePort(), flavourOfProduct(product), version);
  }

  static hasDatabaseIn(dir: string): boolean {
    return existsSync(join(dir, DATA)) && !existsSync(join(dir, DATA, UNUSED_MARK));
  }

  /** From now on the database is kept, whatever state its tables are in. */
  markInUse(): void {
    rmSync(this.path(DATA, UNUSED_MARK), { force: true });
    syncFolder(this.path(DATA));
  }

  protected async prepare(signal?: AbortSignal): Promise<string[]> {
    if (!existsSync(this.path(DATA))) await this.initialise(signal);
    keepSeries(this.path(DATA), this.version);
    writePrivateFile(this.path('init.sql'), this.initSql());
    return [
      ...this.placeArgs(this.path(DATA)),
      ...(process.getuid?.() === 0 ? ['--user=root'] : []),
      `--port=${this.port}`,
      `--init-file=${this.path('init.sql')}`,
      ...SERVER_ARGS,
      ...this.flavour.serverArgs,
    ];
  }

  protected answers(): Promise<boolean> {
    return withConnection(this.url, (connection) => connection.ping()).then(
      () => true,
      () => false,
    );
  }

  /** Works in a draft folder, so that an interrupted attempt is never taken for data. */
  private async initialise(signal?: AbortSignal): Promise<void> {
    rmSync(this.path(DRAFT), { recursive: true, force: true });
    mkdirSync(this.path(DRAFT));
    // A relative path, since mariadb-install-db splits some of its arguments at spaces.
    const daemon = await this.run(this.flavour.initialiseCommand(this.options.binary, this.placeArgs(`./${DRAFT}`)));
    const abandon = (): void => this.pidFile.signal('SIGKILL');
    signal?.addEventListener('abort', abandon);
    const succeeded = await daemon.succeeded;
    signal?.removeEventListener('abort', abandon);
    signal?.throwIfAborted();
    if (!succeeded) throw this.failure('could not set up its data folder', daemon);
    writePrivateFile(this.path(DRAFT, UNUSED_MARK), '');
    renameSync(this.path(DRAFT), this.path(DATA));
    syncFolder(this.options.dir);
  }

  /** Temporary files stay with the data: a starting server deletes any others it finds in a shared folder. */
  private placeArgs(dataDir: string): string[] {
    return ['--no-defaults', `--datadir=${dataDir}`, '--tmpdir=.'];
  }

  /** The server runs this before it accepts a connection, so there is no moment without a password. */
  private initSql(): string {
    const account = `'daymark'@'${LOOPBACK}'`;
    const statements = [
      `ALTER USER IF EXISTS 'root'@'localhost' ACCOUNT LOCK`,
      `CREATE USER IF NOT EXISTS ${account} IDENTIFIED BY '${this.password}'`,
      `ALTER USER ${account} IDENTIFIED BY '${this.password}'`,
      `GRANT ALL ON *.* TO ${account}`,
      ...(existsSync(this.path(DATA, UNUSED_MARK)) ? ['DROP DATABASE IF EXISTS daymark'] : []),
      'CREATE DATABASE IF NOT EXISTS daymark',
    ];
    return statements.map((statement) => `${statement};\n`).join('');
  }
}
