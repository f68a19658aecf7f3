import { randomBytes, randomUUID } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { Database } from './database';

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
}
