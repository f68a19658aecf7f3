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

/**
 * Rows as a table named `given`, from a single parameter. For bulk writes this is about twice as fast as
 * placeholders. `columns` maps names to SQL types, in the order of the rows' values, and is never user input.
 */
export function rowsTable(
  rows: readonly (readonly unknown[])[],
  columns: Readonly<Record<string, string>>,
): Prisma.Sql {
  const definitions = Object.entries(columns).map(([name, type], index) => `\`${name}\` ${type} PATH '$[${index}]'`);
  return Prisma.sql`JSON_TABLE(${JSON.stringify(rows)}, '$[*]' COLUMNS (${Prisma.raw(definitions.join(', '))})) AS given`;
}
