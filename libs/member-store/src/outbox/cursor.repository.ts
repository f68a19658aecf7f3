import { Database, Prisma, rowsTable, type Sql } from '@daymark/database';
import { PARTITIONS } from '@daymark/redis';
import { Injectable } from '@nestjs/common';
import type { Cursor, Position } from './position';

interface Row {
  readonly id: number;
  readonly term: bigint;
  readonly stored_through: bigint;
  readonly commits: bigint;
  readonly is_recovering: boolean | number;
}

const COLUMNS = Prisma.raw('id, term, stored_through, commits, is_recovering');

function toCursor({ id, term, stored_through, commits, is_recovering }: Row): Cursor {
  const position = { partition: id, term: Number(term), offset: Number(stored_through) };
  return { ...position, commits: Number(commits), isRecovering: Boolean(is_recovering) };
}

/** A partition's cursor is the position up to which MySQL holds its outbox. */
@Injectable()
export class CursorRepository {
  constructor(private readonly database: Database) {}

  async createMissing(): Promise<void> {
    const data = PARTITIONS.map((id) => ({ id, term: 0, cursor: 0 }));
    await this.database.use((sql) => sql.partition.createMany({ data, skipDuplicates: true }));
  }

  async all(): Promise<Cursor[]> {
    const rows = await this.database.use((sql) => sql.$queryRaw<Row[]>`SELECT ${COLUMNS} FROM redis_partition`);
    return rows.map(toCursor);
  }

  /** Every transaction takes these locks before any other, and in this order. */
  async lock(sql: Sql, partitions: readonly number[], mode: 'FOR UPDATE' | 'LOCK IN SHARE MODE'): Promise<Cursor[]> {
    const rows = await sql.$queryRaw<Row[]>`
      SELECT ${COLUMNS} FROM redis_partition
      WHERE id IN (${Prisma.join(partitions)}) ORDER BY id ${Prisma.raw(mode)}`;
    return rows.map(toCursor);
  }

  /** The caller holds the rows' locks. */
  async move(sql: Sql, cursors: readonly Cursor[]): Promise<void> {
    const rows = cursors.map((it) => [it.partition, it.term, it.offset, it.commits, Number(it.isRecovering)]);
    await sql.$executeRaw`
      INSERT INTO redis_partition (${COLUMNS})
      SELECT * FROM ${rowsTable(rows, { p: 'INT', t: 'BIGINT', c: 'BIGINT', n: 'BIGINT', r: 'INT' })}
      ON DUPLICATE KEY UPDATE term = given.t, stored_through = given.c, commits = given.n, is_recovering = given.r`;
  }

  /** False if the term has ended, since MySQL may have gone back again. */
  async endRecovery({ partition: id, term }: Position): Promise<boolean> {
    const data = { isRecovering: false };
    return (await this.database.use((sql) => sql.partition.updateMany({ where: { id, term }, data }))).count > 0;
  }
}
