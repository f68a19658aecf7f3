import { Database, Prisma, rowsTable, type Sql } from '@daymark/database';
import { PARTITIONS } from '@daymark/redis';
import { Injectable } from '@nestjs/common';
import type { Position } from './position';

interface Row {
  readonly id: number;
  readonly term: bigint;
  readonly stored_through: bigint;
}

function toPosition({ id, term, stored_through }: Row): Position {
  return { partition: id, term: Number(term), offset: Number(stored_through) };
}

/** A partition's cursor is the position up to which MySQL holds its outbox. */
@Injectable()
export class CursorRepository {
  constructor(private readonly database: Database) {}

  async createMissing(): Promise<void> {
    const data = PARTITIONS.map((id) => ({ id, term: 0, cursor: 0 }));
    await this.database.use((sql) => sql.partition.createMany({ data, skipDuplicates: true }));
  }

  async all(): Promise<Position[]> {
    const rows = await this.database.use(
      (sql) => sql.$queryRaw<Row[]>`SELECT id, term, stored_through FROM redis_partition`,
    );
    return rows.map(toPosition);
  }

  /** Every transaction takes these locks before any other, and in this order. */
  async lock(sql: Sql, partitions: readonly number[], mode: 'FOR UPDATE' | 'LOCK IN SHARE MODE'): Promise<Position[]> {
    const rows = await sql.$queryRaw<Row[]>`
      SELECT id, term, stored_through FROM redis_partition
      WHERE id IN (${Prisma.join(partitions)}) ORDER BY id ${Prisma.raw(mode)}`;
    return rows.map(toPosition);
  }

  async move(sql: Sql, cursors: readonly Position[]): Promise<void> {
    const rows = cursors.map(({ partition, term, offset }) => [partition, term, offset]);
    await sql.$executeRaw`
      INSERT INTO redis_partition (id, term, stored_through)
      SELECT * FROM ${rowsTable(rows, { p: 'INT', t: 'BIGINT', c: 'BIGINT' })}
      ON DUPLICATE KEY UPDATE term = given.t, stored_through = given.c`;
  }
}
