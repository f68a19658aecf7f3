import { fork } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Clock, ignore, readConfig } from '@daymark/common';
import { poolOptions } from '@daymark/database';
import { Redis } from 'ioredis';
import { createConnection } from 'mariadb';
import { createApp } from '../../apps/server/src/create-app';
import { ADMIN_KEY, Api } from './api';
import { createDatabase } from './stores';

const SERVER = join(__dirname, '../../dist/apps/server/main.js');

/** A clock that stands still until a test sets it. */
export class TestClock extends Clock {
  private instant: number;

  constructor(now: string) {
    super();
    this.instant = Date.parse(now);
  }

  override now() {
    return this.instant;
  }

  set(now: string) {
    this.instant = Date.parse(now);
  }
}

/** One database and one Redis namespace, with any number of replicas on them. */
export class Deployment {
  private readonly cleanUps = [];
  private redisClient;

  private constructor(readonly env: Record<string, string>) {}

  /** Uses the shared test servers, unless `env` names others. */
  static async create(env: Record<string, string> = {}) {
    return new Deployment({
      PORT: '0',
      REDIS_URL: process.env.TEST_REDIS_URL,
      DATABASE_URL: env.DATABASE_URL ?? (await createDatabase()),
      DAYMARK_ADMIN_KEY: ADMIN_KEY,
      DAYMARK_NAMESPACE: `test-${randomBytes(4).toString('hex')}`,
      DAYMARK_TIME_ZONE: 'UTC',
      ...env,
    });
  }

  /** A replica inside the test's process, so that it can have a clock and its providers can be reached. */
  async start({ clock = new Clock(), dataDir = this.newDataDir(), env = {}, threads = undefined } = {}) {
    const logs: string[] = [];
    const notes: string[] = [];
    const write = (message) => logs.push(String(message));
    const config = readConfig({ ...this.env, DAYMARK_DATA_DIR: dataDir, ...env });
    const app = await createApp(
      config,
      { log: (message) => notes.push(String(message)), warn: write, error: write },
      { clock, threads },
    );
    let closed;
    const stop = () => (closed ??= app.close());
    this.cleanUps.push(stop);
    await app.listen(0, '127.0.0.1');
    return { app, api: new Api(await app.getUrl()), dataDir, logs, notes, stop };
  }

  /** A replica as a real process of the built server, so that it can be killed. */
  async spawn({ dataDir = this.newDataDir(), env = {} } = {}) {
    const child = fork(SERVER, { env: { ...this.env, DAYMARK_DATA_DIR: dataDir, ...env }, silent: true, execArgv: [] });
    let output = '';
    for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
    const exited = once(child, 'exit').then(([code]) => code);
    const kill = (signal = 'SIGKILL') => (child.kill(signal), exited);
    this.cleanUps.push(kill);
    const [started] = await Promise.race([once(child, 'message'), once(child, 'close')]);
    if (!started?.url) throw new Error(`The server did not start: ${output}`);
    return { api: new Api(started.url), child, dataDir, kill, output: () => output };
  }

  async query(sql: string, values = []) {
    const options = { ...poolOptions(this.env.DATABASE_URL), bigIntAsNumber: true, decimalAsNumber: true };
    const connection = await createConnection(options);
    try {
      return JSON.parse(
        JSON.stringify(await connection.query(sql, values), (_, v) => (typeof v === 'bigint' ? Number(v) : v)),
      );
    } finally {
      await connection.end();
    }
  }

  /** Runs a locking query in a transaction that stays open until the returned function is called. */
  async holdLock(sql: string) {
    const connection = await createConnection(poolOptions(this.env.DATABASE_URL));
    this.cleanUps.push(() => connection.destroy());
    await connection.beginTransaction();
    await connection.query(sql);
    return () => connection.end();
  }

  /** The single value that a query gives. */
  async value(sql: string, values = []) {
    return Object.values((await this.query(sql, values))[0])[0];
  }

  get redis(): Redis {
    return (this.redisClient ??= new Redis(this.env.REDIS_URL).on('error', ignore));
  }

  /** The namespace's keys that match a pattern. */
  keys(pattern = '*') {
    return this.redis.keys(`${this.env.DAYMARK_NAMESPACE}:${pattern}`);
  }

  async stop() {
    for (const cleanUp of this.cleanUps.reverse()) await cleanUp();
    this.redisClient?.disconnect();
  }

  private newDataDir() {
    const dir = mkdtempSync(join(tmpdir(), 'daymark-data-'));
    this.cleanUps.push(() => rmSync(dir, { recursive: true, force: true }));
    return dir;
  }
}

/** One replica for all the tests of a file. Its fields are set once they run. */
export function useService(options: { clock?: Clock; env?: Record<string, string> } = {}) {
  const service = {} as Awaited<ReturnType<Deployment['start']>> & { deployment: Deployment };
  beforeAll(async () => {
    service.deployment = await Deployment.create(options.env);
    Object.assign(service, await service.deployment.start({ clock: options.clock }));
  });
  afterAll(() => service.deployment.stop());
  return service;
}
