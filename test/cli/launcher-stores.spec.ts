import crypto from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { withConnection } from '../../apps/cli/src/database/connection';
import { MysqlStore } from '../../apps/cli/src/stores/mysql.store';
import { urlOfStoreIn } from '../../apps/cli/src/stores/private-store';
import { RedisStore } from '../../apps/cli/src/stores/redis.store';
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

describe("a private store's port", () => {
  let dir: string;
  let store: RedisStore;
  const stranger = createServer((socket) => socket.destroy());
  const takePort = () => once(stranger.listen(store.port, '127.0.0.1'), 'listening');

  beforeEach(async () => {
    dir = mkdtempSync(join(tmpdir(), 'daymark-port-'));
    store = await RedisStore.open(dir);
  });
  afterEach(async () => {
    jest.restoreAllMocks();
    stranger.close();
    await store.pidFile.killAfter(0);
    rmSync(dir, { recursive: true });
  });

  it('goes to no other store while nothing listens on it', async () => {
    const draw = jest.spyOn(crypto, 'randomInt').mockReturnValueOnce(store.port);
    const other = await RedisStore.open(join(dir, 'other'));

    expect(draw).toHaveNthReturnedWith(1, store.port);
    expect(other.port).not.toBe(store.port);
  });

  it('changes if another program takes it before the first start', async () => {
    const taken = store.port;
    await takePort();
    await store.start();

    expect(store.port).not.toBe(taken);
    const redis = new Redis(urlOfStoreIn(dir));
    expect(await redis.config('GET', 'port').finally(() => redis.disconnect())).toEqual(['port', String(store.port)]);
  });

  it('stays once the store has answered on it', async () => {
    await store.start();
    const { url } = store;
    await store.pidFile.killAfter(0);
    await takePort();
    await expect(store.start()).rejects.toThrow('Address already in use');

    await once(stranger.close(), 'close');
    await store.start();
    expect(urlOfStoreIn(dir)).toBe(url);
  });

  it('is not blamed for another failure', async () => {
    const broken = await RedisStore.open(dir, ['--no-such-setting', 'yes']);

    await expect(broken.start()).rejects.toThrow(/did not start.*no-such-setting/s);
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
