import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { withConnection } from '../../apps/cli/src/database/connection';
import { MysqlStore } from '../../apps/cli/src/stores/mysql.store';
import { createDatabase, startRedis } from '../support/stores';

const query = (url: string, sql: string) => withConnection(url, (connection) => connection.query(sql));

describe('a private Redis', () => {
  it('keeps every write through a kill, and comes back on its port', async () => {
    const store = await startRedis(['--maxmemory', '64mb']);
    const redis = new Redis(store.url).on('error', () => undefined);
    try {
      await redis.set('day', 'kept');
      store.freeze();
      await store.kill();
      expect(store.pid).toBeUndefined();
      await store.start();

      expect(await redis.get('day')).toBe('kept');
      expect(await redis.config('GET', 'appendfsync')).toEqual(['appendfsync', 'always']);
      expect(await redis.info('memory')).toMatch(/maxmemory:67108864.*maxmemory_policy:noeviction/s);
    } finally {
      redis.disconnect();
      await store.stop();
    }
    expect(existsSync(store.dir)).toBe(false);
  });
});

describe('a private MySQL', () => {
  it('drops what an interrupted first migration left, and nothing once it is in use', async () => {
    const dir = mkdtempSync(join(tmpdir(), 'daymark-mysql-'));
    const store = await MysqlStore.open(dir);
    async function tablesAfterCrash() {
      await query(store.url, 'CREATE TABLE member (id INT)');
      await store.pidFile.killAfter(0);
      await store.start();
      return query(store.url, 'SHOW TABLES');
    }
    try {
      await store.start();
      expect(await tablesAfterCrash()).toHaveLength(0);
      store.markInUse();
      expect(await tablesAfterCrash()).toHaveLength(1);
    } finally {
      await store.pidFile.killAfter(0);
      rmSync(dir, { recursive: true });
    }
  });
});

describe('createDatabase', () => {
  it('gives each caller migrated tables of its own', async () => {
    const [first, second] = await Promise.all([createDatabase(), createDatabase()]);
    await query(first, 'DROP TABLE user_sign_history');

    expect(await query(second, 'SELECT * FROM user_sign_history')).toHaveLength(0);
  });
});
