import { randomBytes, randomUUID } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Database, type Sql } from './database';

/** What all processes on one database have in common. */
@Injectable()
export class Installation implements OnModuleInit {
  name!: string;
  secret!: Uint8Array;

  constructor(private readonly database: Database) {}

  async onModuleInit(): Promise<void> {
    await this.database.checkConnection();
    const row = await this.database.use(async (sql) => {
      const data = { id: 1, name: randomUUID(), secret: randomBytes(32) };
      await sql.installation.createMany({ data, skipDuplicates: true });
      return sql.installation.findUniqueOrThrow({ where: { id: 1 } });
    });
    this.name = row.name;
    this.secret = row.secret;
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
