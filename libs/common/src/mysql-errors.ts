/** What MySQL and MariaDB answer to a write under `read_only`, `innodb_read_only` or `transaction_read_only`. */
export const READ_ONLY_ERRORS: readonly number[] = [1036, 1290, 1792, 1836, 1874];

/** The network's errors, and the driver's for a server that is silent, full, locked or shutting down. */
const PASSING_CODE =
  /^(E(CONN\w+|HOST\w+|NET\w+|NOTFOUND|AI_AGAIN|PIPE|TIMEDOUT)|ER_(CONNECTION_TIMEOUT|SOCKET_UNEXPECTED_CLOSE|CON_COUNT_ERROR|SERVER_SHUTDOWN|LOCK_WAIT_TIMEOUT))$/;

/** Whether the driver's error may pass by itself, unlike a wrong password, certificate or database. */
export function isMysqlAway(error: unknown): boolean {
  const { code, errno = 0 } = error as { code?: string | null; errno?: number };
  return PASSING_CODE.test(code ?? '') || READ_ONLY_ERRORS.includes(errno);
}
