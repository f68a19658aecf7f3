/**
 * Makes a database count over whatever Redis holds. No Redis fits a partition without a term, and its mirror of the
 * programs and keys belongs to the era before.
 */
export function rollbackStatements(now: number): string[] {
  return [
    'UPDATE redis_partition SET term = 0, is_recovering = FALSE',
    `UPDATE installation SET era = GREATEST(era + 1, ${now})`,
  ];
}
