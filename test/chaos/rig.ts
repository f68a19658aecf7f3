import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ADMIN_KEY } from '../support/api';
import { MysqlServer } from './mysql-server';
import { RedisServer } from './redis-server';
import { Replica } from './replica';

const ROOT = join(__dirname, '../..');

/** A Redis, a MySQL and two replicas, each a process of its own on loopback. */
export class Rig {
  redis: RedisServer;
  mysql: MysqlServer;
  replicas: Replica[] = [];

  async start() {
    this.redis = await RedisServer.start();
    this.mysql = await MysqlServer.start();
    // In MySQL's folder, which is removed however the run ends.
    const folder = join(this.mysql.process.dir, 'replicas');
    // A copy, so that a build during the run changes no replica.
    cpSync(join(ROOT, 'dist/apps'), join(folder, 'dist/apps'), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules'), join(folder, 'node_modules'));
    const env = {
      PORT: '0',
      REDIS_URL: this.redis.url,
      DATABASE_URL: this.mysql.url,
      DAYMARK_ADMIN_KEY: ADMIN_KEY,
      DAYMARK_TIME_ZONE: 'UTC',
    };
    this.replicas = ['a', 'b'].map(
      (name) => new Replica(join(folder, 'dist/apps/server/main.js'), { ...env, DAYMARK_DATA_DIR: join(folder, name) }),
    );
    await Promise.all(this.replicas.map((replica) => replica.start()));
  }

  async stop() {
    await Promise.all(this.replicas.map((replica) => replica.end('SIGKILL')));
    await Promise.all([this.redis?.stop(), this.mysql?.process.stop()]);
  }
}
