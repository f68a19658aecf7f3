import { randomBytes } from 'node:crypto';
import { cpSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { withConnection } from '../../apps/cli/src/database/connection';
import { until } from '../support/api';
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
    const withAccounts = (dir: string) => {
      const password = randomBytes(24).toString('hex');
      const statements = Object.entries({ daymark: '*.*', replica: 'daymark.*' }).flatMap(([name, scope]) => [
        `CREATE USER IF NOT EXISTS ${name}@'127.0.0.1' IDENTIFIED BY '${password}'`,
        `GRANT ALL ON ${scope} TO ${name}@'127.0.0.1'`,
      ]);
      writeFileSync(join(dir, 'password'), password);
      writeFileSync(join(dir, 'accounts.sql'), `CREATE DATABASE IF NOT EXISTS daymark;\n${statements.join(';\n')};\n`);
      return [`--init-file=${join(dir, 'accounts.sql')}`];
    };
    return new MysqlServer(await startMysql(withAccounts));
  }

  query(sql: string) {
    return withConnection(this.process.url, (connection) => connection.query(sql), { multipleStatements: true });
  }

  /** Waits for the statements in progress. One of those may wait for a commit that this holds up, so it tries anew. */
  setReadOnly(isOn: boolean) {
    const statements = `SET SESSION lock_wait_timeout = 1; SET GLOBAL read_only = ${Number(isOn)}`;
    return until(() => this.query(statements), 60_000);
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

  partitions() {
    return this.query('SELECT term, stored_through, commits, is_recovering FROM redis_partition ORDER BY id');
  }

  /** Whether each of these partitions has lost nothing, or has been noticed and caught up. */
  async hasCaughtUpWith(before) {
    return (await this.partitions()).every((now, id) => {
      const isAsFar = now.stored_through >= before[id].stored_through && now.commits >= before[id].commits;
      return !now.is_recovering && (isAsFar || now.term > before[id].term);
    });
  }
}
