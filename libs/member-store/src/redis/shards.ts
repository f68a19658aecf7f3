import { randomBytes } from 'node:crypto';
import { SharedRuns, Unavailable } from '@daymark/common';
import { PARTITION_COUNT, PARTITIONS, RedisStore } from '@daymark/redis';
import { Injectable } from '@nestjs/common';
import { OutboxRepository } from '../outbox/outbox.repository';
import { Terms } from '../outbox/terms';
import openLua from './lua/open.lua';
import warmLua from './lua/warm.lua';
import { recordScript } from './record-script';
import { packGuard, type Shard } from './shard';

const OPEN = recordScript(openLua);
const WARM = recordScript(warmLua);
const OPEN_ATTEMPTS = 5;

type OpenReply = [term: Buffer, head: number, cacheState: Buffer, slots: number];

/** Knows under which term and cache state each program lives in each partition. */
@Injectable()
export class Shards {
  private readonly known = new Map<number, Shard>();
  private readonly openings = new SharedRuns<number, Shard>();
  private readonly coldListeners: (() => void)[] = [];

  constructor(
    private readonly redis: RedisStore,
    private readonly outbox: OutboxRepository,
    private readonly terms: Terms,
  ) {}

  onCold(listener: () => void): void {
    this.coldListeners.push(listener);
  }

  /** The shard as last seen, unless its term has ended. Scripts check that it still holds. */
  cached(programKey: number, partition: number): Shard | undefined {
    const shard = this.known.get(programKey * PARTITION_COUNT + partition);
    return shard?.term === this.terms.cursorOf(partition).term ? shard : undefined;
  }

  /** Like `openAfresh`, but shares the answer to a question that is already on its way. */
  open(programKey: number, partition: number): Promise<Shard> {
    return this.openings.run(programKey * PARTITION_COUNT + partition, () => this.openAfresh(programKey, partition));
  }

  /** Asks Redis, and has it checked against MySQL if it cannot be trusted. */
  async openAfresh(programKey: number, partition: number): Promise<Shard> {
    for (let attempt = 0; attempt < OPEN_ATTEMPTS; attempt++) {
      const seenHead = this.terms.seenHeadOf(partition);
      const asked = this.terms.cursorOf(partition).term;
      const [found, offset, cacheState, slots] = await this.runOpen(programKey, partition, asked, false);
      const term = Number(found.toString());
      if (term === asked && this.terms.trusts({ partition, term, offset }, seenHead)) {
        return this.remember(programKey, partition, term, cacheState.toString(), slots);
      }
      await this.terms.verify(partition);
    }
    throw new Unavailable('Redis keeps changing under this process.');
  }

  openAll(programKey: number): Promise<Shard[]> {
    return Promise.all(PARTITIONS.map((partition) => this.openAfresh(programKey, partition)));
  }

  /** Runs a step again in the shard as it is now, for as long as the step answers null: "the shard has changed". */
  async within<T>(programKey: number, partition: number, step: (shard: Shard) => Promise<T | null>): Promise<T> {
    let shard = this.cached(programKey, partition) ?? (await this.open(programKey, partition));
    for (let attempt = 0; attempt < OPEN_ATTEMPTS; attempt++) {
      const result = await step(shard);
      if (result !== null) return result;
      shard = await this.open(programKey, partition);
    }
    throw new Unavailable('Redis keeps changing under this process.');
  }

  /** The same for several partitions, which share a step where they can. It tells for each shard whether it held. */
  async withinEach(
    programKey: number,
    partitions: readonly number[],
    step: (shards: Shard[]) => Promise<boolean[]>,
  ): Promise<void> {
    const alone = (partition: number): Promise<true> =>
      this.within(programKey, partition, async (shard) => ((await step([shard]))[0] ? true : null));
    const together = async (call: readonly number[]): Promise<void> => {
      const shards = call.flatMap((partition) => this.cached(programKey, partition) ?? []);
      const held = shards.length === 0 ? [] : await step(shards);
      const done = new Set(shards.filter((_, index) => held[index]).map(({ partition }) => partition));
      await Promise.all(call.filter((partition) => !done.has(partition)).map(alone));
    };
    await Promise.all(this.redis.perCall(partitions).map(together));
  }

  /** Starts an empty, cold generation. The old one's keys are no longer read. */
  async restart(programKey: number, partition: number): Promise<void> {
    await this.terms.renew(partition, async (term) => {
      await this.runOpen(programKey, partition, term, true);
    });
    await this.openAfresh(programKey, partition);
  }

  /** False if the term or the generation has ended since `shard` was opened. */
  async markWarm(shard: Shard): Promise<boolean> {
    const isWarm =
      (await this.redis.run<number>(WARM, [shard.meta], [shard.programKey, shard.term, shard.generation])) === 1;
    await this.openAfresh(shard.programKey, shard.partition);
    return isWarm;
  }

  private runOpen(programKey: number, partition: number, term: number, restart: boolean): Promise<OpenReply> {
    const generation = randomBytes(6).toString('base64url');
    return this.redis.run<OpenReply>(
      OPEN,
      [this.outbox.keysOf(partition).meta],
      [programKey, term, generation, Number(restart)],
    );
  }

  private remember(programKey: number, partition: number, term: number, cacheState: string, slots: number): Shard {
    const [generation = '', since] = cacheState.split(':');
    const coldSince = since === undefined ? null : { partition, term, offset: Number(since) };
    const prefix = this.redis.partitionKey(partition, `p${programKey}:${generation}:`);
    const shard = {
      programKey,
      partition,
      term,
      cacheState,
      generation,
      coldSince,
      slots,
      prefix,
      packedGuard: packGuard({ programKey, term, cacheState }),
      ...this.outbox.keysOf(partition),
    };
    const isNews = this.known.get(programKey * PARTITION_COUNT + partition)?.generation !== generation;
    this.known.set(programKey * PARTITION_COUNT + partition, shard);
    if (coldSince && isNews) for (const listener of this.coldListeners) listener();
    return shard;
  }
}
