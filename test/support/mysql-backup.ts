import { withConnection } from '../../apps/cli/src/database/connection';

/** Copies a database as of one instant. The returned function takes it back there in one transaction, as a failover does. */
export async function backUpMysql(url: string) {
  const tables = new Map<string, unknown[][]>();
  await withConnection(
    url,
    async (connection) => {
      await connection.query('SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ');
      await connection.query('START TRANSACTION WITH CONSISTENT SNAPSHOT');
      for (const [name] of await connection.query('SHOW TABLES')) {
        if (name !== '_prisma_migrations') tables.set(name, await connection.query(`SELECT * FROM \`${name}\``));
      }
    },
    { rowsAsArray: true, jsonStrings: true },
  );

  /** `alsoRun` takes effect at the same instant. */
  return (alsoRun: readonly string[] = []) =>
    withConnection(url, async (connection) => {
      await connection.query('SET autocommit = 0');
      // Waits for the transactions in progress, and holds off new ones.
      const locks = `LOCK TABLES ${[...tables.keys()].map((name) => `\`${name}\` WRITE`).join(', ')}`;
      await connection.query(locks);
      for (const [name, rows] of tables) {
        await connection.query(`DELETE FROM \`${name}\``);
        for (let start = 0; start < rows.length; start += 1000) {
          const part = rows.slice(start, start + 1000);
          const marks = part.map((row) => `(${row.map(() => '?').join()})`).join();
          await connection.query(`INSERT INTO \`${name}\` VALUES ${marks}`, part.flat());
        }
      }
      for (const statement of alsoRun) await connection.query(statement);
      await connection.commit();
    });
}
