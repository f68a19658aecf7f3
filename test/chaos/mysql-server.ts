import { cpSync, renameSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { withConnection } from '../../apps/cli/src/database/connection';
import { startMysql, type TestStore } from '../support/stores';

/** A frozen process's asynchronous writes still land. */
const SETTLE_MS = 50;

/** The MySQL process, with what an operator or a host can do to it. */
export class MysqlServer {
  /** Of an account to which `read_only` applies. */
  readonly url: string;

  private constructor(readonly process: TestStore) {
    this.url = Object.assign(new URL(process.url), { username: 'replica' }).href;
  }

  static async start() {
    const server = new MysqlServer(await startMysql());
    await server.query("CREATE USER replica@'127.0.0.1' IDENTIFIED BY ?", new URL(server.url).password);
    await server.query("GRANT ALL ON daymark.* TO replica@'127.0.0.1'");
    return server;
  }

  query(sql: string, ...values: unknown[]) {
    return withConnection(this.process.url, (connection) => connection.query(sql, values));
  }

  /** Waits for the commits in progress. */
  setReadOnly(isOn: boolean) {
    return this.query(`SET GLOBAL read_only = ${Number(isOn)}`);
  }

  /** Like a snapshot of its disk. Returns the folder of the copy. */
  async backUp() {
    const copy = join(this.process.dir, 'backup');
    this.process.freeze();
    await sleep(SETTLE_MS);
    cpSync(join(this.process.dir, 'data'), copy, { recursive: true });
    this.process.thaw();
    return copy;
  }

  restartFrom(backup: string) {
    const data = join(this.process.dir, 'data');
    rmSync(data, { recursive: true });
    renameSync(backup, data);
    return this.process.start();
  }

  async isCatchingUp() {
    return (await this.query('SELECT id FROM redis_partition WHERE is_recovering')).length > 0;
  }
}
