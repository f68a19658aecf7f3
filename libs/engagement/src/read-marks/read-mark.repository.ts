import { asBuffer, idBytes, rowsTable, type Sql } from '@daymark/database';
import type { UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';

export interface ListName {
  readonly programKey: number;
  readonly userId: UserId;
  readonly list: string;
}

export interface ListState {
  readonly version: number;
  readonly count: number;
}

function whereOf({ programKey, userId, list }: ListName): {
  programKey: number;
  userId: Buffer<ArrayBuffer>;
  list: string;
} {
  return { programKey, userId: idBytes(userId), list };
}

@Injectable()
export class ReadMarkRepository {
  /** Holds off changes to the list until the transaction ends. Undefined if the list has no marks. */
  async lockForReading(sql: Sql, { programKey, userId, list }: ListName): Promise<ListState | undefined> {
    const [row] = await sql.$queryRaw<Record<keyof ListState, bigint>[]>`
      SELECT version, count FROM read_list
      WHERE program_key = ${programKey} AND user_id = ${idBytes(userId)} AND list = ${list} LOCK IN SHARE MODE`;
    return row && { version: Number(row.version), count: Number(row.count) };
  }

  /** Locks the list and raises its version. Versions follow the time, so that they rise after an erasure too. */
  async begin(sql: Sql, name: ListName): Promise<ListState> {
    const now = Date.now() * 1000;
    await sql.$executeRaw`
      INSERT INTO read_list (program_key, user_id, list, version, count) VALUES (${name.programKey}, ${idBytes(name.userId)}, ${name.list}, ${now}, 0)
      ON DUPLICATE KEY UPDATE version = GREATEST(version + 1, ${now})`;
    const { version, count } = await sql.readList.findFirstOrThrow({ where: whereOf(name) });
    return { version: Number(version), count };
  }

  async blocks(sql: Sql, name: ListName, numbers: readonly number[]): Promise<Map<number, Buffer>> {
    const rows = await sql.readBlock.findMany({ where: { ...whereOf(name), block: { in: [...numbers] } } });
    return new Map(rows.map(({ block, bits }) => [Number(block), asBuffer(bits)]));
  }

  async save(sql: Sql, name: ListName, blocks: ReadonlyMap<number, Buffer>, count: number): Promise<void> {
    const rows = [...blocks]
      .filter(([, bits]) => bits.length > 0)
      .map(([block, bits]) => [block, bits.toString('hex')]);
    await sql.readBlock.deleteMany({ where: { ...whereOf(name), block: { in: [...blocks.keys()] } } });
    await sql.$executeRaw`
      INSERT INTO read_block (program_key, user_id, list, block, bits)
      SELECT ${name.programKey}, ${idBytes(name.userId)}, ${name.list}, b, UNHEX(h)
      FROM ${rowsTable(rows, { b: 'BIGINT', h: 'VARCHAR(1024) CHARACTER SET ascii' })}`;
    await sql.readList.updateMany({ where: whereOf(name), data: { count } });
  }

  async listsOf(sql: Sql, programKey: number, userId: UserId): Promise<{ list: string; count: number }[]> {
    return sql.readList.findMany({
      where: { programKey, userId: idBytes(userId) },
      select: { list: true, count: true },
    });
  }

  blockCountOf(sql: Sql, programKey: number, userId: UserId): Promise<number> {
    return sql.readBlock.count({ where: { programKey, userId: idBytes(userId) } });
  }

  async hasMoreBlocksThan(sql: Sql, name: ListName, limit: number): Promise<boolean> {
    return (await sql.readBlock.count({ where: whereOf(name), take: limit + 1 })) > limit;
  }

  async allBlocks(sql: Sql, name: ListName): Promise<Map<number, Buffer>> {
    const rows = await sql.readBlock.findMany({ where: whereOf(name), orderBy: { block: 'asc' } });
    return new Map(rows.map(({ block, bits }) => [Number(block), asBuffer(bits)]));
  }

  async remove(sql: Sql, name: ListName): Promise<void> {
    await sql.readBlock.deleteMany({ where: whereOf(name) });
    await sql.readList.deleteMany({ where: whereOf(name) });
  }
}
