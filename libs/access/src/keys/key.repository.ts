import { Database, Prisma, type Sql } from '@daymark/database';
import { Injectable } from '@nestjs/common';
import type { Access, StoredKey } from './key';

export interface KeySet {
  readonly revision: number;
  readonly keys: readonly StoredKey[];
}

function toKey(row: Prisma.ServerKeyModel): StoredKey {
  return {
    ...row,
    access: row.access as Access,
    programs: row.programs as string[] | null,
    maxGrant: row.maxGrant === null ? null : Number(row.maxGrant),
    expiresAt: row.expiresAt === null ? null : Number(row.expiresAt),
    createdAt: Number(row.createdAt),
  };
}

function toRow(key: StoredKey): Prisma.ServerKeyCreateManyInput {
  return { ...key, programs: key.programs ?? undefined };
}

const NEXT_REVISION = { data: { keysRevision: { increment: 1 } } };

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
    return rows.map(toKey);
  }

  revision(): Promise<number> {
    return this.database.use(revisionIn);
  }

  snapshot(): Promise<KeySet> {
    return this.database.transaction(
      async (sql) => ({ revision: await revisionIn(sql), keys: (await sql.serverKey.findMany()).map(toKey) }),
      'RepeatableRead',
    );
  }

  /** False if the stored keys are no older than these. */
  replaceOlder({ revision, keys }: KeySet): Promise<boolean> {
    return this.database.transaction(async (sql) => {
      const older = { where: { keysRevision: { lt: revision } }, data: { keysRevision: revision } };
      if ((await sql.installation.updateMany(older)).count === 0) return false;
      await sql.serverKey.deleteMany();
      await sql.serverKey.createMany({ data: keys.map(toRow) });
      return true;
    });
  }

  /** False if the name is taken. */
  async create(sql: Sql, key: StoredKey): Promise<boolean> {
    await sql.installation.updateMany(NEXT_REVISION);
    return (await sql.serverKey.createMany({ data: toRow(key), skipDuplicates: true })).count > 0;
  }

  /** Returns the key's name, if there was such a key. */
  async remove(sql: Sql, id: string): Promise<string | undefined> {
    await sql.installation.updateMany(NEXT_REVISION);
    const row = await sql.serverKey.findUnique({ where: { id }, select: { name: true } });
    const { count } = await sql.serverKey.deleteMany({ where: { id } });
    return count > 0 ? row?.name : undefined;
  }
}

async function revisionIn(sql: Sql): Promise<number> {
  return (await sql.installation.findFirstOrThrow({ select: { keysRevision: true } })).keysRevision;
}
