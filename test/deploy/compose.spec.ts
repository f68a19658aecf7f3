import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { load } from 'js-yaml';
import { obtainBinary } from '../../apps/cli/src/stores/binaries';
import { REDIS, VALKEY } from '../../apps/cli/src/stores/products';
import { reservePort } from '../../apps/cli/src/system/ports';
import { startRedis } from '../support/stores';

const { services } = load(readFileSync(join(__dirname, '../../docker-compose.yml'), 'utf8'));

test("Redis's command gives it the password and the settings of a private one", async () => {
  const [dir, port, { path }] = [
    mkdtempSync(join(tmpdir(), 'daymark-compose-')),
    await reservePort(),
    await obtainBinary([REDIS, VALKEY]),
  ];
  const [shell, flag, script] = services.redis.command;
  const here = script.replaceAll('$$', '$').replace('redis-server -', `"$0" - --bind 127.0.0.1 --port ${port}`);
  const server = spawn(shell, [flag, here, path], { cwd: dir, env: { REDISCLI_AUTH: 'secret' }, stdio: 'ignore' });
  const ended = once(server, 'exit');
  const store = await startRedis();
  const clients = [store.url, `redis://default:secret@127.0.0.1:${port}`].map((url) =>
    new Redis(url).on('error', () => undefined),
  );
  try {
    for (const setting of ['appendonly', 'appendfsync', 'save', 'maxmemory-policy', 'hash-max-listpack-value'])
      expect(await clients[1].config('GET', setting)).toEqual(await clients[0].config('GET', setting));
    expect(await clients[1].config('GET', 'requirepass')).toEqual(['requirepass', 'secret']);
  } finally {
    for (const client of clients) client.disconnect();
    server.kill('SIGKILL');
    await Promise.all([ended, store.stop()]);
    rmSync(dir, { recursive: true });
  }
});

test("MySQL's root stays in its container, without the variable that needs a root from outside", () => {
  expect(services.mysql.environment.MYSQL_ROOT_HOST).toBe('localhost');
  expect(services.mysql.environment).not.toHaveProperty('MYSQL_ONETIME_PASSWORD');
});
