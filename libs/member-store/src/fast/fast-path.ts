import { setTimeout as sleep } from 'node:timers/promises';
import { chunks, groupBy, hotSeries, Unavailable, within } from '@daymark/common';
import type { MemberContext, Program } from '@daymark/program';
import { PARTITION_COUNT, PARTITIONS, RedisStore } from '@daymark/redis';
import type { Member, Outcome } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { InjectMetric } from '@willsoto/nestjs-prometheus';
import { Counter } from 'prom-client';
import { Installer } from '../cache/installer';
import { FenceOwners } from '../redis/fence-owners';
import type { Loaded } from '../redis/member-lists';
import { place } from '../redis/placement';
import { parseValue } from '../redis/record-script';
import { RecordRepository } from '../redis/record.repository';
import { dayBitmapsFrom, type Shard } from '../redis/shard';
import { Shards } from '../redis/shards';
import { SlowPath } from '../slow/slow-path';
import { FastBatch } from './fast-batch';
import type { Applied, FastJob } from './fast-job';

export const LOADS_METRIC = 'member_loads_total';

/** Keeps each script well under ten milliseconds. */
const JOBS_PER_BATCH = 500;
/** How long a job may spend on setbacks, so that its caller has an answer within two seconds. */
const PATIENCE_MS = 1500;
const BUSY_POLL_MS = 10;
const ABANDONED_AFTER_MS = 750;

class OutboxFull extends Unavailable {
  constructor() {
    super('MySQL is too far behind to take more changes.');
  }
}

interface Group {
  readonly program: Program;
  readonly shard: Shard;
  readonly members: FastJob[];
}

/** Changes that Redis decides. The requests of one tick share one load and one commit. */
@Injectable()
export class FastPath {
  private waiting: FastJob[] = [];
  private readonly loadsFromRedis: { count: number }[];

  constructor(
    private readonly redis: RedisStore,
    private readonly shards: Shards,
    private readonly records: RecordRepository,
    private readonly installer: Installer,
    private readonly owners: FenceOwners,
    private readonly slowPath: SlowPath,
    @InjectMetric(LOADS_METRIC) private readonly loads: Counter,
  ) {
    this.loadsFromRedis = PARTITIONS.map((partition) => hotSeries(loads, { partition, source: 'redis' }));
  }

  /** `decide` may count one day, after the member's latest. Anything else fails with `NeedsHistory`. */
  run<T extends Outcome>(context: MemberContext, decide: (member: Member, version: number) => T): Promise<Applied<T>> {
    return new Promise((resolve, reject) => {
      const { userId, partition, bucket } = place(context.userId);
      this.enqueue({ userId, partition, bucket, context, decide, resolve: resolve as FastJob['resolve'], reject });
    });
  }

  private enqueue(job: FastJob): void {
    if (this.waiting.push(job) > 1) return;
    setImmediate(() => {
      const jobs = this.waiting;
      this.waiting = [];
      for (const batch of chunks(jobs, JOBS_PER_BATCH)) this.dispatch(batch);
    });
  }

  private dispatch(jobs: FastJob[]): void {
    const groups: Group[] = [];
    for (const members of groupBy(jobs, (job) => job.context.program.key * PARTITION_COUNT + job.partition).values()) {
      const [
        {
          context: { program },
          partition,
        },
      ] = members;
      const shard = this.shards.cached(program.key, partition);
      if (shard) groups.push({ program, shard, members });
      else this.retry(members, this.shards.open(program.key, partition));
    }
    for (const part of this.redis.perCall(groups)) void this.process(part);
  }

  private async process(groups: readonly Group[]): Promise<void> {
    let unanswered = (): FastJob[] => groups.flatMap(({ members }) => members);
    try {
      const loaded = await this.records.load(groups);
      const batches = groups.flatMap((group, index) => this.decide(group, loaded[index] ?? null) ?? []);
      if (batches.length === 0) return;

      unanswered = (): FastJob[] => batches.flatMap(({ jobs }) => jobs);
      const results = await this.records.commit(batches);
      for (const [index, batch] of batches.entries()) {
        const result = results[index] ?? 'changed';
        if (result === 'full') fail(batch.jobs, new OutboxFull());
        else if (result === 'changed')
          this.retry(batch.jobs, this.shards.open(batch.shard.programKey, batch.shard.partition));
        else this.retry(batch.finish(result.head, result.isApplied), undefined);
      }
    } catch (error) {
      fail(unanswered(), error);
    }
  }

  /** Null if there is nothing to commit. */
  private decide({ program, shard, members }: Group, loaded: Loaded | null): FastBatch | null {
    if (loaded === null) {
      this.retry(members, this.shards.open(program.key, shard.partition));
      return null;
    }
    const batch = new FastBatch(shard, loaded.head, dayBitmapsFrom(program));
    const uncached: FastJob[] = [];
    for (const [index, job] of members.entries()) {
      const { record, fenceToken } = parseValue(loaded.values[index] ?? null);
      if (fenceToken !== null) this.retry([job], this.awaitUnfence(job, fenceToken));
      else if (record.length === 0 && shard.coldSince !== null && job.strangerUnder !== shard.cacheState)
        uncached.push(job);
      else batch.decide(job, record);
    }
    if (uncached.length > 0) this.retry(uncached, this.readThrough(program, shard, uncached));
    const loads = this.loadsFromRedis[shard.partition];
    if (loads) loads.count += members.length - uncached.length;
    return batch.writes.length > 0 ? batch : null;
  }

  private async readThrough(program: Program, shard: Shard, jobs: FastJob[]): Promise<void> {
    this.loads.inc({ partition: shard.partition, source: 'mysql' }, jobs.length);
    const strangers = await this.installer.readThrough(program, shard, [...new Set(jobs.map(({ userId }) => userId))]);
    for (const job of jobs) if (strangers.has(job.userId)) job.strangerUnder = shard.cacheState;
  }

  /** A fence that stays may be a dead process's. */
  private async awaitUnfence(job: FastJob, token: string): Promise<void> {
    if (job.busy?.token !== token) job.busy = { token, since: performance.now() };
    if (performance.now() - job.busy.since < ABANDONED_AFTER_MS) await sleep(BUSY_POLL_MS);
    else if (await this.owners.isAlive(token)) await sleep(BUSY_POLL_MS);
    else await this.slowPath.refresh(job.context.program, job.userId);
  }

  /** Sends jobs round again once the remedy has worked, unless they run out of patience. */
  private retry(jobs: readonly FastJob[], remedy: Promise<unknown> | undefined): void {
    if (jobs.length === 0) return;
    const now = performance.now();
    const giveUpAt = Math.min(...jobs.map((job) => (job.giveUpAt ??= now + PATIENCE_MS)));
    const tooSlow = (): Error => new Unavailable('The member cannot be loaded right now.');
    within(Math.max(0, giveUpAt - now), remedy ?? Promise.resolve(), tooSlow).then(
      () => {
        if (performance.now() > giveUpAt) fail(jobs, tooSlow());
        else for (const job of jobs) this.enqueue(job);
      },
      (error: unknown) => {
        fail(jobs, error);
      },
    );
  }
}

function fail(jobs: readonly FastJob[], error: unknown): void {
  for (const job of jobs) job.reject(error);
}
