import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { poolOptions } from '@daymark/database';
import { Redis } from 'ioredis';
import { createConnection } from 'mariadb';
import { BASELINE_TABLES } from './baselines/row-per-check-in';
import type { BaselineKind } from './baselines/server';
import { Daymark } from './daymark';
import { Crowd, Wrk, type Load, type Outcome } from './load/wrk';

export interface Options {
  readonly rounds: number;
  readonly seconds: number;
  readonly holdSeconds: number;
  readonly members: number;
  readonly scaleMembers: number;
  /** A built checkout of another version. */
  readonly against?: string;
}

const WARM_UP_SECONDS = 2;
const VERIFY_BEGINS_MS = 5000;

/** One Daymark on new stores, and the baselines on those same stores. */
export class Bench {
  readonly redis: Redis;
  private readonly wrk: Wrk;
  private readonly baselines = new Map<BaselineKind, { readonly child: ChildProcess; readonly url: string }>();
  private readonly baselineCrowd = new Crowd();

  private constructor(
    readonly options: Options,
    readonly daymark: Daymark,
    private readonly folder: string,
    private readonly key: string,
  ) {
    this.wrk = new Wrk(folder);
    this.redis = new Redis(daymark.storeUrl('redis'));
  }

  static async use(options: Options, measure: (bench: Bench) => Promise<void>, checkout = '.'): Promise<void> {
    const folder = mkdtempSync(join(tmpdir(), 'daymark-bench-'));
    const daymark = await Daymark.start(checkout, join(folder, 'data'));
    const { key } = await daymark.call<{ key: string }>('POST', '/keys', { name: 'bench' });
    const bench = new Bench(options, daymark, folder, key);
    try {
      for (const table of BASELINE_TABLES) await bench.query(table);
      await measure(bench);
    } finally {
      await bench.stop();
    }
  }

  async createProgram(id: string, clock?: string, settings: object = {}): Promise<void> {
    await this.daymark.call('PUT', `/programs/${id}`, { timeZone: 'UTC', clock, remindAt: null, ...settings });
  }

  /** Loads Daymark with check-ins, unless `load` says otherwise, and leaves it to the caller to let it settle. */
  start(program: string, crowd: Crowd, load: Partial<Load> = {}): Promise<Outcome> {
    const path = `/v1/programs/${program}${load.path ?? '/users/{user}/check-ins'}`;
    const { url } = this.daymark;
    return this.wrk.run({
      url,
      method: 'POST',
      key: this.key,
      status: 201,
      crowd,
      seconds: this.options.seconds,
      ...load,
      path,
    });
  }

  async load(program: string, crowd: Crowd, load: Partial<Load> = {}): Promise<Outcome> {
    const outcome = await this.start(program, crowd, load);
    if (crowd.visited > crowd.count && crowd.comesOnce)
      throw new Error('The members ran out, and repeats do not count. Raise --members, or lower --seconds.');
    await this.daymark.settle();
    return outcome;
  }

  async loadBaseline(kind: BaselineKind, load: Partial<Load> = {}): Promise<Outcome> {
    const isNew = !this.baselines.has(kind);
    const { url } = this.baselines.get(kind) ?? (await this.startBaseline(kind));
    if (isNew) await this.start('baseline', this.baselineCrowd, { url, seconds: WARM_UP_SECONDS });
    const outcome = await this.start('baseline', this.baselineCrowd, { ...load, url });
    if (outcome.perSecond === 0) throw new Error(`The baseline "${kind}" gave no 201`);
    await this.dropRecipeKeys();
    return outcome;
  }

  /** Waits until the program's timed events have gone out. */
  async timePassed(program: string, now: string): Promise<void> {
    await this.daymark.setClock(program, now);
    const day = Math.floor(Date.parse(now) / 86_400_000);
    const due = `SELECT 1 FROM due_day JOIN program ON \`key\` = program_key WHERE id = '${program}' AND day < ${day}`;
    while ((await this.query(due)).length > 0) await sleep(500);
    await this.daymark.settle();
  }

  /** A sandbox's new day begins a nightly verify, which would run beside the first measurements. */
  async nightlyVerified(): Promise<void> {
    await sleep(VERIFY_BEGINS_MS);
    while ((await this.query("SELECT 1 FROM job WHERE state = 'running'")).length > 0) await sleep(500);
  }

  scratchFile(name: string): string {
    return join(this.folder, name);
  }

  /** The recipe has a Redis database of its own. */
  get recipeUrl(): string {
    return `${this.daymark.storeUrl('redis')}/1`;
  }

  async dropRecipeKeys(): Promise<void> {
    await this.redis.multi().select(1).flushdb('SYNC').select(0).exec();
  }

  async redisBytes(): Promise<number> {
    const memory = await this.redis.info('memory');
    const field = (name: string): number => Number(new RegExp(`^${name}:(\\d+)`, 'm').exec(memory)?.[1]);
    return field('used_memory') - field('mem_clients_normal') - field('mem_aof_buffer');
  }

  async query<Row>(sql: string): Promise<Row[]> {
    const connection = await createConnection({
      ...poolOptions(this.daymark.storeUrl('mysql')),
      bigIntAsNumber: true,
      decimalAsNumber: true,
    });
    return connection.query<Row[]>(sql).finally(() => connection.end());
  }

  private async startBaseline(kind: BaselineKind): Promise<{ url: string }> {
    const env = { BASELINE: kind, STORE_URL: kind === 'row' ? this.daymark.storeUrl('mysql') : this.recipeUrl };
    const child = fork(process.argv[1] ?? '', { env });
    const [url] = (await once(child, 'message')) as [string];
    this.baselines.set(kind, { child, url });
    return { url };
  }

  private async stop(): Promise<void> {
    for (const { child } of this.baselines.values()) child.kill();
    this.redis.disconnect();
    await this.daymark.stop();
    rmSync(this.folder, { recursive: true });
  }
}
