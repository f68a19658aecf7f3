import { groupBy } from '@daymark/common';
import { asBuffer, rowsTable, type Sql } from '@daymark/database';
import { Injectable } from '@nestjs/common';
import type { Program } from './program';
import { stockAfter } from './rule-book';

export interface ItemCount {
  readonly programKey: number;
  readonly code: string;
  readonly given: number;
}

/** How often each item has been given. */
@Injectable()
export class ItemCountRepository {
  /** By program, then by code. */
  async find(sql: Sql, programKeys: number[]): Promise<Map<number, Map<string, number>>> {
    const rows = await sql.itemCount.findMany({ where: { programKey: { in: programKeys } } });
    const byProgram = [...groupBy(rows, ({ programKey }) => programKey)];
    return new Map(
      byProgram.map(([key, own]) => [
        key,
        new Map(own.map(({ code, given }) => [asBuffer(code).toString(), Number(given)])),
      ]),
    );
  }

  /** Locks the rows, also of an addition of 0. */
  async add(sql: Sql, counts: readonly ItemCount[]): Promise<void> {
    if (counts.length === 0) return;
    const rows = counts
      .toSorted((a, b) => a.programKey - b.programKey || (a.code < b.code ? -1 : 1))
      .map(({ programKey, code, given }) => [programKey, code, given]);
    await sql.$executeRaw`
      INSERT INTO item_count (program_key, code, given)
      SELECT p, c, n FROM ${rowsTable(rows, { p: 'INT', c: 'VARCHAR(100) CHARACTER SET utf8mb4', n: 'INT' })}
      ON DUPLICATE KEY UPDATE given = item_count.given + n`;
  }

  /** What is left of each item that has a stock. Nobody else gives one until the transaction ends. */
  async lockStock(sql: Sql, { key, rules, settings }: Program): Promise<Map<string, number>> {
    await this.add(
      sql,
      [...rules.stock.keys()].map((code) => ({ programKey: key, code, given: 0 })),
    );
    return stockAfter((await this.find(sql, [key])).get(key), settings);
  }
}
