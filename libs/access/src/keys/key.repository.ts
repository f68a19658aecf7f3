import { Database } from '@daymark/database';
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
      createdAt: Number(row.createdAt),
    }));
  }

  /** False if the name is taken. */
  async create(key: StoredKey): Promise<boolean> {
    const data = { ...key, programs: key.programs ?? undefined };
    return (await this.database.use((sql) => sql.serverKey.createMany({ data, skipDuplicates: true }))).count > 0;
  }

  /** False if there is no such key. */
  async remove(id: string): Promise<boolean> {
    return (await this.database.use((sql) => sql.serverKey.deleteMany({ where: { id } }))).count > 0;
  }
}
