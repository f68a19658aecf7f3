import type { Month, UserId } from '@daymark/rules';
import { Prisma } from './generated/client';

export function idBytes(userId: UserId): Buffer<ArrayBuffer> {
  return Buffer.from(userId);
}

export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

export function idFromBytes(bytes: Uint8Array): UserId {
  return asBuffer(bytes).toString() as UserId;
}

/** December 2026 is 202612 in the tables. */
export function monthColumn(month: Month): number {
  return Math.floor(month / 12) * 100 + (month % 12) + 1;
}

export function monthFromColumn(column: number): Month {
  return (Math.floor(column / 100) * 12 + (column % 100) - 1) as Month;
}

export const USER_ID_COLUMN = 'VARCHAR(128) CHARACTER SET utf8mb4';

type Row = readonly unknown[];
type Columns = Readonly<Record<string, string>>;

/**
 * Rows as a table named `given`, from a single parameter. For bulk writes this is about twice as fast as
 * placeholders. `columns` maps names to SQL types, in the order of the rows' values, and is never user input.
 */
export function rowsTable(rows: readonly Row[], columns: Columns): Prisma.Sql {
  return jsonTable(rows, define(columns));
}

/**
 * The same for rows whose first values, those of `shared`, are mostly the same as in the row before. These travel
 * once for each run of such rows, since the cost on both ends goes by the number of values.
 */
export function runsTable(rows: readonly Row[], shared: Columns, columns: Columns): Prisma.Sql {
  const count = Object.keys(shared).length;
  const runs: Row[] = [];
  let first: Row = [];
  let run: Row[] = [];
  for (const row of rows) {
    let same = 0;
    while (same < count && row[same] === first[same]) same++;
    if (same < count) runs.push([...(first = row).slice(0, count), (run = [])]);
    run.push(row.slice(count));
  }
  return jsonTable(runs, `${define(shared)}, NESTED PATH '$[${count}][*]' COLUMNS (${define(columns)})`);
}

function define(columns: Columns): string {
  return Object.entries(columns)
    .map(([name, type], index) => `\`${name}\` ${type} PATH '$[${index}]'`)
    .join(', ');
}

function jsonTable(rows: readonly Row[], definitions: string): Prisma.Sql {
  return Prisma.sql`JSON_TABLE(${JSON.stringify(rows)}, '$[*]' COLUMNS (${Prisma.raw(definitions)})) AS given`;
}
