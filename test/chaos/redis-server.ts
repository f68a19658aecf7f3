import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { until } from '../support/api';
import { startRedis, type TestStore } from '../support/stores';

/** No rewrite may change the files while they are copied. */
const SETTINGS = ['--auto-aof-rewrite-percentage', '0', '--repl-diskless-sync-delay', '0'];

const filesOf = (store: TestStore) => join(store.dir, 'appendonlydir');

function replaceFolder(target: string, source?: string) {
  rmSync(target, { recursive: true, force: true });
  if (source) cpSync(source, target, { recursive: true });
}

async function call(url: string, command: string, ...args: (string | number)[]) {
  const client = new Redis(url, { retryStrategy: () => null });
  try {
    return await client.call(command, ...args);
  } finally {
    client.disconnect();
  }
}

/** Whichever Redis process answers at the address that the replicas know. */
export class RedisServer {
  private standby: TestStore | undefined;
  private promoted: TestStore | undefined;

  private constructor(private readonly store: TestStore) {}

  static async start() {
    return new RedisServer(await startRedis(SETTINGS));
  }

  get url() {
    return this.store.url;
  }

  get process() {
    return this.promoted ?? this.store;
  }

  call(command: string, ...args: (string | number)[]) {
    return call(this.url, command, ...args);
  }

  async kill() {
    await this.process.kill();
    if (!this.promoted) return;
    // Only the first store starts at the known address, so it inherits the files.
    replaceFolder(filesOf(this.store), filesOf(this.promoted));
    await this.promoted.stop();
    this.promoted = undefined;
  }

  restart() {
    return this.store.start();
  }

  /** Returns the folder of the copy. */
  backUp() {
    const copy = join(this.store.dir, 'backup');
    replaceFolder(copy, filesOf(this.process));
    return copy;
  }

  /** Without a backup, it starts empty. */
  restartFrom(backup?: string) {
    replaceFolder(filesOf(this.store), backup);
    return this.restart();
  }

  /** Starts a Redis replica, lets it catch up, and cuts it off. */
  async leaveStandbyBehind() {
    const { url } = (this.standby = await startRedis(SETTINGS));
    await call(url, 'CONFIG', 'SET', 'masterauth', new URL(this.url).password);
    await call(url, 'REPLICAOF', '127.0.0.1', this.store.port);
    await until(async () =>
      expect(await call(url, 'INFO')).toMatch(
        /aof_enabled:1\s+aof_rewrite_in_progress:0\s+aof_rewrite_scheduled:0[^]*master_link_status:up/,
      ),
    );
    await call(url, 'REPLICAOF', 'NO', 'ONE');
  }

  /** The standby takes the address over, as behind a hosted Redis's endpoint. */
  async promoteStandby() {
    const { password, port } = new URL(this.url);
    await call(this.standby.url, 'CONFIG', 'SET', 'requirepass', password, 'port', port);
    [this.promoted, this.standby] = [this.standby, undefined];
  }

  async stop() {
    await Promise.all([this.standby, this.promoted, this.store].map((store) => store?.stop()));
  }
}
