import type { Table } from './table';

/** Bounds the memory. The rest of the file is still searched for these. */
const MAX_WATCHED_KEYS = 50_000;
/** Below this share, repeats may be the slips of a table that is meant to have one row a key. */
const COMMON_SHARE = 0.1;

/** How often a column's values come again with another date. */
export async function findRecurrence(
  table: Table,
  keyColumn = -1,
  dateColumn = -1,
): Promise<'none' | 'rare' | 'common'> {
  const firstDates = new Map<string, string>();
  let repeats = 0;
  for await (const { cells } of table.rows()) {
    const [key = '', date = ''] = [cells[keyColumn]?.slice(0, 200), cells[dateColumn]?.slice(0, 200)];
    const first = firstDates.get(key);
    if (first === undefined && firstDates.size < MAX_WATCHED_KEYS) firstDates.set(key, date);
    if (first !== undefined && first !== date && ++repeats >= MAX_WATCHED_KEYS * COMMON_SHARE) break;
  }
  if (repeats === 0) return 'none';
  return repeats >= firstDates.size * COMMON_SHARE ? 'common' : 'rare';
}
