import { BackgroundLoop, describeError, ignore, SharedRuns, withinAwake } from '@daymark/common';
import { Logger } from '@nestjs/common';
import { createConnection, type Connection, type ConnectionConfig } from 'mariadb';
import { Sockets, timedOut } from './sockets';

const WATCH_MS = 1000;
const SILENCE_MS = 5000;
const SILENT = `no answer within ${SILENCE_MS} ms`;

/** Changes and locks no row, but is refused wherever a write would be. */
const EMPTY_WRITE = 'UPDATE installation SET id = id WHERE id = 0';
const IDENTITY = `
  SELECT CONCAT(@@hostname, ':', @@port, ':', @@server_id) AS server, (SELECT name FROM installation) AS installation,
    (SELECT MAX(migration_name) FROM _prisma_migrations WHERE rolled_back_at IS NULL) AS migration`;
const FOREIGN =
  'The database in DATABASE_URL is another installation, or of another release, than this replica last ran on. ' +
  'Check DATABASE_URL, and restart the replica.';

export interface Contents {
  readonly installation: string | null;
  /** The latest. */
  readonly migration: string | null;
}

interface Identity extends Contents {
  readonly server: string;
}

/**
 * Tries a write each second, on a connection outside the pool, so that a busy pool is never taken for a dead server.
 * A failover moves the host's name, but not the connections that are open. So this has the pool start afresh when the
 * server is silent, or when the name leads to another one that takes writes. Until then a read-only server keeps the reads.
 */
export class PrimaryWatch {
  private readonly logger = new Logger('MySQL');
  private readonly loop = new BackgroundLoop('MySQL', WATCH_MS, () => this.check().catch(ignore));
  private readonly checks = new SharedRuns<null, void>();
  private readonly ownSockets = new Sockets();
  private connection: Connection | undefined;
  private found: Identity | undefined;
  private expected: Contents | undefined;
  private poolServer: string | undefined;
  private isPoolAstray = false;
  private lastFailure: string | undefined;

  constructor(
    private readonly options: ConnectionConfig,
    private readonly poolSockets: Sockets,
  ) {}

  /** False until the server has shown that it holds what is expected. */
  get isConfirmed(): boolean {
    const { expected, found } = this;
    return !expected || (expected.installation === found?.installation && expected.migration === found.migration);
  }

  get migration(): string | null {
    return this.found?.migration ?? null;
  }

  expect(contents: Contents): void {
    this.expected = contents;
  }

  start(): void {
    this.loop.start();
  }

  async stop(): Promise<void> {
    const stopped = this.loop.stop();
    this.hangUp();
    await withinAwake(100, stopped, () => timedOut('shutting down')).catch(() => {
      this.ownSockets.closeAll('the service has shut down');
    });
    await stopped;
    this.hangUp();
  }

  /** A write was refused as read-only. If this connection's writes are not, the pool is on another server. */
  noteReadOnly(): void {
    if (this.lastFailure === undefined) this.isPoolAstray = true;
  }

  /** Fails with the driver's error unless the server takes writes. */
  check(): Promise<void> {
    return this.checks.run(null, async () => {
      const wasAstray = this.isPoolAstray;
      try {
        await withinAwake(SILENCE_MS, this.tryWrite(), () => timedOut(SILENT));
      } catch (error) {
        this.isPoolAstray = false;
        this.noteFailure(error);
        throw error;
      }
      if (wasAstray || this.poolServer !== this.found?.server) {
        this.poolServer = this.found?.server;
        this.isPoolAstray = false;
        this.logger.log('Leaving the former primary');
        this.poolSockets.closeAll('the primary has moved');
      }
      if (this.lastFailure !== undefined) this.logger.log('MySQL takes writes again');
      this.lastFailure = undefined;
    });
  }

  private async tryWrite(): Promise<void> {
    let { connection } = this;
    if (!connection?.isValid()) {
      // Under a backup's lock on all tables, the write fails instead of looking like silence.
      const initSql = [this.options.initSql ?? [], 'SET SESSION lock_wait_timeout = 1'].flat();
      connection = this.connection = await createConnection(this.ownSockets.for({ ...this.options, initSql }));
      connection.on('error', ignore);
      [this.found] = await connection.query<Identity[]>(IDENTITY);
      this.poolServer ??= this.found?.server;
    }
    if (!this.isConfirmed) throw new Error(FOREIGN);
    await connection.query(EMPTY_WRITE);
  }

  private noteFailure(error: unknown): void {
    const { code, message } = error as NodeJS.ErrnoException;
    if (message === SILENT) for (const sockets of [this.ownSockets, this.poolSockets]) sockets.closeAll(SILENT);
    // The next check looks the name up again.
    this.hangUp();
    if (this.lastFailure !== (code ?? message)) this.logger.warn(`Will retry: ${describeError(error)}`);
    this.lastFailure = code ?? message;
  }

  private hangUp(): void {
    this.connection?.end().catch(ignore);
    this.connection = undefined;
  }
}
