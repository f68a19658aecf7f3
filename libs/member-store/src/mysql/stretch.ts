import { Prisma, type Sql } from '@daymark/database';

export interface RowStretch<Row> {
  readonly rows: Row[];
  /** The user id after which the next stretch begins. Null once none follows. */
  readonly last: Uint8Array | null;
}

/**
 * Reads the next `count` rows by user id, and returns those that meet a condition. It finds the stretch's end first, so
 * that a query's work is bounded however few rows do. `source` is a table and the start of its WHERE clause.
 */
export async function readStretch<Row>(
  sql: Sql,
  column: string,
  source: Prisma.Sql,
  condition: Prisma.Sql,
  after: Uint8Array,
  count: number,
): Promise<RowStretch<Row>> {
  const rest = Prisma.sql`${source} AND user_id > ${after}`;
  const [end] = await sql.$queryRaw<{ user_id: Uint8Array }[]>`
    SELECT user_id FROM ${rest} ORDER BY user_id LIMIT 1 OFFSET ${Prisma.raw(String(count - 1))}`;
  const rows = await sql.$queryRaw<Row[]>`
    SELECT user_id, ${Prisma.raw(column)} FROM ${rest} ${end ? Prisma.sql`AND user_id <= ${end.user_id}` : Prisma.empty}
    AND ${condition} ORDER BY user_id`;
  return { rows, last: end?.user_id ?? null };
}
