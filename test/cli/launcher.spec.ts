import { type ChildProcess, execSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { withConnection } from '../../apps/cli/src/database/connection';
import { DataFolder } from '../../apps/cli/src/serve/data-folder';
import { reservePort } from '../../apps/cli/src/system/ports';
import { PidFile } from '../../apps/cli/src/system/pid-file';
import { poll } from '../../apps/cli/src/system/poll';
import { createDatabase } from '../support/stores';

const BIN = join(__dirname, '../../apps/cli/daymark.js');

let root: string;
let dataDir: string;
let launchers: ChildProcess[];

beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), 'daymark-launcher-'));
  // Too long for a Unix socket, and in need of quoting.
  dataDir = join(root, "Alice's data folder", 'long'.repeat(30));
  launchers = [];
});

afterEach(async () => {
  for (const launcher of launchers) launcher.kill('SIGKILL');
  await (await DataFolder.claim(dataDir)).release();
  rmSync(root, { recursive: true });
});

/** Runs `daymark serve` in a process group of its own, as a shell does. */
async function serve(env: NodeJS.ProcessEnv = {}) {
  const child = spawn(process.execPath, [BIN, 'serve'], {
    detached: true,
    env: {
      ...process.env,
      HOST: '127.0.0.1',
      PORT: String(await reservePort()),
      DAYMARK_DATA_DIR: dataDir,
      DAYMARK_ADMIN_KEY: undefined,
      ...env,
    },
  });
  launchers.push(child);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  const status = once(child, 'close').then(([code]) => code);

  return {
    pid: Number(child.pid),
    status,
    output: () => output,
    async says(text: string) {
      await poll(() => output.includes(text) || child.exitCode !== null, 50_000);
      expect(output).toContain(text);
    },
  };
}

const kept = (file: string) => readFileSync(join(dataDir, file), 'utf8').trim();
const pidOf = (file: string) => new PidFile(join(dataDir, file)).pid;
const sql = (text: string, url = kept('mysql/url')) => withConnection(url, (connection) => connection.query(text));

async function redis(command: string[], url = kept('redis/url')) {
  const client = new Redis(url, { enableReadyCheck: false });
  try {
    return await client.call(command[0], command.slice(1));
  } finally {
    client.disconnect();
  }
}

/** Runs the printed curl line as it stands, and gives the status. */
function runCurlLine(output: string) {
  const line = /curl .*/.exec(output)?.[0];
  return execSync(`${line} --noproxy '*' -s -m 10 -o /dev/null -w '%{http_code}'`, { encoding: 'utf8' });
}

describe('daymark serve with private stores', () => {
  it('keeps its secrets and its data through an interrupted set-up, a dead store, kill -9 and Ctrl-C', async () => {
    const interrupted = await serve();
    expect(await poll(() => pidOf('mysql/process') !== undefined, 30_000)).toBe(true);
    process.kill(-interrupted.pid, 'SIGKILL');
    new PidFile(join(dataDir, 'mysql/process')).signal('SIGKILL');

    const first = await serve();
    await first.says('curl');
    expect(runCurlLine(first.output())).toBe('201');
    await redis(['SET', 'probe', 'kept']);
    await sql("CREATE TABLE probe AS SELECT 'kept' AS value");

    const commandLines = execSync('ps -A -ww -o args=', { encoding: 'utf8' });
    for (const file of ['admin-key', 'redis/password', 'mysql/password']) {
      expect(statSync(join(dataDir, file)).mode & 0o777).toBe(0o600);
      expect(first.output() + commandLines).not.toContain(kept(file));
    }
    await expect(redis(['PING'], `redis://${new URL(kept('redis/url')).host}`)).rejects.toThrow('NOAUTH');
    for (const user of ['root', 'daymark']) {
      // MySQL words its refusal of an unknown account at random.
      const refusal = /denied|locked|plugin/i;
      await expect(sql('SELECT 1', `mysql://${user}@${new URL(kept('mysql/url')).host}/daymark`)).rejects.toThrow(
        refusal,
      );
    }

    const rival = await serve();
    expect(await rival.status).toBe(1);
    expect(rival.output()).toContain(`already running on ${dataDir} (pid ${first.pid})`);

    const redisUrl = kept('redis/url');
    process.kill(Number(pidOf('redis/process')), 'SIGKILL');
    await first.says(' is back');
    expect(await redis(['GET', 'probe'], redisUrl)).toBe('kept');

    const adminKey = kept('admin-key');
    process.kill(-first.pid, 'SIGKILL');
    const second = await serve();
    await second.says('curl');
    expect(second.output()).not.toContain('Migrating');
    expect(kept('admin-key')).toBe(adminKey);
    expect(await redis(['GET', 'probe'])).toBe('kept');
    expect(await sql('SELECT value FROM probe')).toEqual([{ value: 'kept' }]);

    const pids = ['run/server', 'redis/process', 'mysql/process'].map(pidOf);
    process.kill(-second.pid, 'SIGINT');
    expect(await second.status).toBe(0);
    for (const pid of pids) expect(() => process.kill(Number(pid), 0)).toThrow('ESRCH');
  }, 120_000);

  it('names a bad variable before it starts anything', async () => {
    const launcher = await serve({ PORT: 'eighty' });

    expect(await launcher.status).toBe(1);
    expect(launcher.output()).toContain('PORT');
    expect(existsSync(dataDir)).toBe(false);
  });
});

describe("daymark serve with the user's servers", () => {
  it('serves while Redis is away, and its server stops when it is killed', async () => {
    const env = {
      REDIS_URL: `redis://127.0.0.1:${await reservePort()}`,
      DATABASE_URL: await createDatabase(),
      DAYMARK_ADMIN_KEY: 'a-key-that-the-operator-chose-0123456789',
    };
    const launcher = await serve(env);
    await launcher.says('curl');

    expect(launcher.output()).toContain('Bearer $DAYMARK_ADMIN_KEY');
    expect(launcher.output()).not.toContain(env.DAYMARK_ADMIN_KEY);
    expect(['redis', 'mysql', 'admin-key'].filter((name) => existsSync(join(dataDir, name)))).toEqual([]);

    expect(pidOf('run/server')).toBeDefined();
    process.kill(launcher.pid, 'SIGKILL');
    expect(await poll(() => pidOf('run/server') === undefined, 20_000)).toBe(true);
  });

  it.each([
    ['refuses the password', (url: URL) => (url.password = 'not-the-password'), 'Access denied'],
    ['is not there', async (url: URL) => (url.port = String(await reservePort())), 'ECONNREFUSED'],
  ])('says so when MySQL %s, and stops its Redis', async (_, spoil, cause) => {
    const url = new URL(await createDatabase());
    await spoil(url);
    const launcher = await serve({ DATABASE_URL: url.href });

    expect(await launcher.status).toBe(1);
    expect(launcher.output()).toContain(`Cannot use MySQL at ${url.host}`);
    expect(launcher.output()).toContain(cause);
    expect(launcher.output()).not.toContain(url.password);
    expect(pidOf('redis/process')).toBeUndefined();
  });
});
