import { randomBytes, randomUUID } from 'node:crypto';
import { ConfigError, describeError, isMysqlAway, READ_ONLY_ERRORS } from '@daymark/common';
import { Injectable, Logger, type OnModuleInit } from '@nestjs/common';
import type { SqlError } from 'mariadb';
import { Database, type Sql } from './database';
import { LastKnown } from './last-known';

const PART = 'installation';

interface Known {
  readonly name: string;
  readonly secret: string;
  readonly redisNames: string[];
  readonly migration: string | null;
}

/** What all processes on one database have in common. */
@Injectable()
export class Installation implements OnModuleInit {
  name!: string;
  secret!: Uint8Array;
  /** The names that its keys in Redis may bear. See `redisOwner`. */
  redisNames!: string[];

  constructor(
    private readonly database: Database,
    private readonly lastKnown: LastKnown,
  ) {}

  async onModuleInit(): Promise<void> {
    try {
      await this.database.probe();
    } catch (error) {
      this.recall(error);
      return;
    }
    const row = await this.database.use(async (sql) => {
      const data = { id: 1, name: randomUUID(), secret: randomBytes(32) };
      await sql.installation.createMany({ data, skipDuplicates: true });
      return sql.installation.findUniqueOrThrow({ where: { id: 1 } });
    });
    this.name = this.lastKnown.installation = row.name;
    this.secret = row.secret;
    this.redisNames = [row.name, (await this.database.use((sql) => this.redisOwner(sql))).formerOwner];
    const known: Known = {
      name: row.name,
      secret: Buffer.from(row.secret).toString('hex'),
      redisNames: this.redisNames,
      migration: this.database.migration,
    };
    this.lastKnown.keep(PART, () => known);
  }

  private recall(failure: unknown): void {
    const known = this.lastKnown.find(PART) as Known | undefined;
    if (!known || !isMysqlAway(failure)) {
      const isReadOnly = READ_ONLY_ERRORS.includes((failure as SqlError).errno);
      const what = isReadOnly
        ? 'The MySQL server in DATABASE_URL is read-only, so name the primary'
        : 'Cannot connect to the MySQL server in DATABASE_URL';
      throw new ConfigError(`${what}: ${describeError(failure)}`);
    }
    this.name = known.name;
    this.redisNames = known.redisNames;
    this.secret = Buffer.from(known.secret, 'hex');
    this.lastKnown.isInUse = true;
    this.database.expect({ installation: known.name, migration: known.migration });
    new Logger('MySQL').warn('Starting without MySQL, with the keys and programs that this replica last knew');
  }

  /** False for a copy of the database, until `daymark mark-live`. */
  async isLive(): Promise<boolean> {
    return (await this.database.use((sql) => sql.copyMark.findFirst()))?.isLive ?? true;
  }

  /** The name that it writes into Redis, and for a copy that has become the live one, the name that it wrote before. */
  async redisOwner(sql: Sql): Promise<{ owner: string; formerOwner: string }> {
    const copy = await sql.copyMark.findFirst();
    return { owner: copy && !copy.isLive ? copy.name : this.name, formerOwner: copy?.name ?? this.name };
  }
}
