import { once } from 'node:events';
import { CONFIG, parseDatabaseUrl, READ_ONLY_ERRORS, Unavailable, within, type Config } from '@daymark/common';
import { Inject, Injectable, type OnApplicationShutdown, type OnModuleInit } from '@nestjs/common';
import { PrismaMariaDb } from '@prisma/adapter-mariadb';
import { POOL_THREAD, poolOptions, poolSize, type PoolThread } from './connection-options';
import { Prisma, PrismaClient } from './generated/client';
import { PrimaryWatch, type Contents } from './primary-watch';
import { Sockets } from './sockets';

const QUERY_TIMEOUT_MS = 5000;
const TRANSACTION_TIMEOUT_MS = 10_000;
const LONG_TIMEOUT_MS = 6 * 3_600_000;
const DEADLOCK_ATTEMPTS = 3;

/** A connection, inside a transaction or not. */
export type Sql = Prisma.TransactionClient;

export class DatabaseAway extends Unavailable {
  constructor(cause: unknown) {
    super('MySQL is not available.', { cause });
  }
}

/** The Prisma connection. A server that is down, frozen or overloaded comes out as `DatabaseAway`. */
@Injectable()
export class Database implements OnModuleInit, OnApplicationShutdown {
  private readonly prisma: PrismaClient;
  private readonly watch: PrimaryWatch;
  private isClosed = false;
  private successes = 0;
  private outage: DatabaseAway | undefined;

  constructor(@Inject(CONFIG) config: Config, @Inject(POOL_THREAD) thread: PoolThread) {
    const options = poolOptions(config.DATABASE_URL);
    const connectionLimit = poolSize(parseDatabaseUrl(config.DATABASE_URL).connectionLimit, thread);
    const sockets = new Sockets();
    this.watch = new PrimaryWatch(options, sockets);
    this.prisma = new PrismaClient({
      // One round trip for a statement instead of three. The driver's cache of prepared statements is known to leak.
      adapter: new PrismaMariaDb(sockets.for({ ...options, connectionLimit }), { useTextProtocol: true }),
      errorFormat: 'minimal',
    });
  }

  onModuleInit(): void {
    this.watch.start();
  }

  /** Fails unless MySQL takes writes, with the driver's own error. The adapter's pool would hide the cause. */
  probe(): Promise<void> {
    return this.watch.check();
  }

  /** Sends no query until the server has shown that it holds these. */
  expect(contents: Contents): void {
    this.watch.expect(contents);
  }

  /** The latest, as `probe` found it. */
  get migration(): string | null {
    return this.watch.migration;
  }

  async onApplicationShutdown(): Promise<void> {
    this.isClosed = true;
    await Promise.all([this.watch.stop(), this.prisma.$disconnect()]);
  }

  /** Spares a request the wait for a time-out. Background work keeps asking MySQL, and so notices its return. */
  failIfAway(): void {
    if (this.outage) throw this.outage;
  }

  use<T>(queries: (sql: Sql) => Promise<T>, timeoutMs = QUERY_TIMEOUT_MS): Promise<T> {
    return this.guard(() => queries(this.prisma), timeoutMs);
  }

  /** The work may run again after a deadlock, so it changes nothing outside the transaction. */
  async transaction<T>(work: (sql: Sql) => Promise<T>, isolationLevel?: 'RepeatableRead'): Promise<T> {
    const options = { isolationLevel, maxWait: QUERY_TIMEOUT_MS, timeout: TRANSACTION_TIMEOUT_MS };
    for (let attempt = 1; ; attempt++) {
      try {
        return await this.guard(() => this.prisma.$transaction(work, options), TRANSACTION_TIMEOUT_MS);
      } catch (error) {
        if (driverCauseOf(error)?.kind !== 'TransactionWriteConflict') throw error;
        if (attempt === DEADLOCK_ATTEMPTS)
          throw new Unavailable('Other changes keep getting in the way.', { cause: error });
      }
    }
  }

  /** One snapshot for a job's many short queries. It is not retried, and is given up when the signal aborts. */
  longTransaction<T>(signal: AbortSignal, work: (sql: Sql) => Promise<T>): Promise<T> {
    const options = { isolationLevel: 'RepeatableRead', maxWait: QUERY_TIMEOUT_MS, timeout: LONG_TIMEOUT_MS } as const;
    const givenUp = once(signal, 'abort').then(() => Promise.reject(signal.reason as Error));
    return this.guard(() => Promise.race([this.prisma.$transaction(work, options), givenUp]), LONG_TIMEOUT_MS);
  }

  private async guard<T>(work: () => Promise<T>, timeoutMs: number): Promise<T> {
    // Prisma would open a new pool for work that has outlasted the shutdown.
    if (this.isClosed) throw new DatabaseAway('the service has shut down');
    if (!this.watch.isConfirmed) throw new DatabaseAway('it has not been reached since the start');
    const successes = this.successes;
    const away = (cause: unknown): DatabaseAway => {
      const error = new DatabaseAway(cause);
      // One slow query among others that succeed is no outage.
      if (this.successes === successes) this.outage = error;
      return error;
    };
    try {
      const result = await within(timeoutMs, work(), () => away(`no answer within ${timeoutMs} ms`));
      this.successes++;
      this.outage = undefined;
      return result;
    } catch (error) {
      const cause = driverCauseOf(error);
      if (READ_ONLY_ERRORS.includes(cause?.code ?? 0)) {
        // Not an outage for `failIfAway`, since reads go on.
        this.watch.noteReadOnly();
        throw new DatabaseAway(cause?.message);
      }
      throw isOutage(error) ? away(cause?.message ?? error) : error;
    }
  }
}

interface DriverCause {
  readonly kind: string;
  readonly code?: number;
  readonly state?: string;
  readonly message?: string;
}

/** The adapter's error comes bare, or inside one of Prisma's. */
function driverCauseOf(error: unknown): DriverCause | undefined {
  const wrapped = (error as { meta?: { driverAdapterError?: unknown } }).meta?.driverAdapterError ?? error;
  const { name, cause } = wrapped as Error;
  return name === 'DriverAdapterError' ? (cause as DriverCause) : undefined;
}

/** Disk full, lock wait time-out, an interrupted query and a killed connection. */
const OUTAGE_ERRORS = [1021, 1114, 1205, 1317, 1927];
/** The driver numbers its own errors, such as a closed socket or an empty pool, from here. */
const FIRST_DRIVER_ERROR = 45_000;
/** Such as ECONNRESET. Prisma passes on a socket error's code, and drops the driver's `fatal`. */
const SYSTEM_ERROR_CODE = /^E[A-Z]+$/;

function isOutage(error: unknown): boolean {
  const { code, fatal } = error as { code?: unknown; fatal?: unknown };
  // P2028 is a transaction that could not start or has timed out. The driver calls a broken socket fatal.
  if (code === 'P2028' || fatal === true) return true;
  if (error instanceof Prisma.PrismaClientKnownRequestError && SYSTEM_ERROR_CODE.test(error.code)) return true;
  const cause = driverCauseOf(error);
  if (cause?.kind === 'TooManyConnections') return true;
  if (cause?.code === undefined) return false;
  return (
    cause.code < 0 ||
    cause.code >= FIRST_DRIVER_ERROR ||
    OUTAGE_ERRORS.includes(cause.code) ||
    cause.state?.startsWith('08') === true
  );
}
