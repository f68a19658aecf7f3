import { groupBy } from '@daymark/common';
import { asBuffer, rowsTable, type Sql } from '@daymark/database';
import { Injectable } from '@nestjs/common';
import { Mirror } from './mirror/mirror';
import type { Program } from './program';
import { stockAfter } from './rule-book';

export interface ItemCount {
  readonly programKey: number;
  readonly code: string;
  readonly given: number;
}

/** Where the mirror has a program's counts, each as the revision under its item's code. */
export function stockShelf(programKey: number): string {
  return `stock:${programKey}`;
}

/** How often each item has been given. */
@Injectable()
export class ItemCountRepository {
  constructor(private readonly mirror: Mirror) {}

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
    const given = (await this.find(sql, [key])).get(key) ?? new Map<string, number>();
    const lost: ItemCount[] = [];
    for (const [code, inRedis] of await this.mirror.revisions(stockShelf(key))) {
      const inMysql = given.get(code) ?? 0;
      if (!rules.stock.has(code) || inRedis <= inMysql) continue;
      lost.push({ programKey: key, code, given: inRedis - inMysql });
      given.set(code, inRedis);
    }
    await this.add(sql, lost);
    return stockAfter(given, settings);
  }

  /** Tells Redis an item's count, so that a MySQL which goes back in time does not give it again. */
  async copy({ programKey, code, given }: ItemCount): Promise<void> {
    await this.mirror.put(stockShelf(programKey), code, given);
  }
}
