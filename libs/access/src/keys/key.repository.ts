import { Database, type Sql } from '@daymark/database';
import { Injectable } from '@nestjs/common';
import type { Access, StoredKey } from './key';

@Injectable()
export class KeyRepository {
  constructor(private readonly database: Database) {}

  async ids(): Promise<string[]> {
    const rows = await this.database.use((sql) => sql.serverKey.findMany({ select: { id: true } }));
    return rows.map(({ id }) => id);
  }

  /** In the order of their names. */
  async list(page: { after?: string; limit?: number } = {}): Promise<StoredKey[]> {
    const rows = await this.database.use((sql) =>
      sql.serverKey.findMany({ where: { name: { gt: page.after } }, orderBy: { name: 'asc' }, take: page.limit }),
    );
    return rows.map((row) => ({
      ...row,
      access: row.access as Access,
      programs: row.programs as string[] | null,
      maxGrant: row.maxGrant === null ? null : Number(row.maxGrant),
      expiresAt: row.expiresAt === null ? null : Number(row.expiresAt),
      createdAt: Number(row.createdAt),
    }));
  }

  /** False if the name is taken. */
  async create(sql: Sql, key: StoredKey): Promise<boolean> {
    const data = { ...key, programs: key.programs ?? undefined };
    return (await sql.serverKey.createMany({ data, skipDuplicates: true })).count > 0;
  }

  /** Returns the key's name, if there was such a key. */
  async remove(sql: Sql, id: string): Promise<string | undefined> {
    const row = await sql.serverKey.findUnique({ where: { id }, select: { name: true } });
    const { count } = await sql.serverKey.deleteMany({ where: { id } });
    return count > 0 ? row?.name : undefined;
  }
}
