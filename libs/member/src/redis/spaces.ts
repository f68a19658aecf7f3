import { randomBytes } from 'node:crypto';
import { SharedRuns, Unavailable } from '@daymark/common';
import { OutboxRepository, Terms } from '@daymark/outbox';
import { PARTITION_COUNT, PARTITIONS, RedisStore } from '@daymark/redis';
import { Injectable } from '@nestjs/common';
import openLua from './lua/open.lua';
import warmLua from './lua/warm.lua';
import { recordScript } from './record-script';
import type { Space } from './space';

const OPEN = recordScript(openLua);
const WARM = recordScript(warmLua);
const OPEN_ATTEMPTS = 5;

type OpenReply = [term: Buffer, head: number, stamp: Buffer, slots: number];

/** Knows under which term and stamp each program lives in each partition. */
@Injectable()
export class Spaces {
  private readonly known = new Map<number, Space>();
  private readonly openings = new SharedRuns<number, Space>();
  private readonly coldListeners: (() => void)[] = [];

  constructor(
    private readonly redis: RedisStore,
    private readonly outbox: OutboxRepository,
    private readonly terms: Terms,
  ) {}

  onCold(listener: () => void): void {
    this.coldListeners.push(listener);
  }

  /** The space as last seen, unless its term has ended. Scripts check that it still holds. */
  cached(programKey: number, partition: number): Space | undefined {
    const space = this.known.get(programKey * PARTITION_COUNT + partition);
    return space?.term === this.terms.cursorOf(partition).term ? space : undefined;
  }

  /** Like `openAfresh`, but shares the answer to a question that is already on its way. */
  open(programKey: number, partition: number): Promise<Space> {
    return this.openings.run(programKey * PARTITION_COUNT + partition, () => this.openAfresh(programKey, partition));
  }

  /** Asks Redis, and has it checked against MySQL if it cannot be trusted. */
  async openAfresh(programKey: number, partition: number): Promise<Space> {
    for (let attempt = 0; attempt < OPEN_ATTEMPTS; attempt++) {
      const seenHead = this.terms.seenHeadOf(partition);
      const asked = this.terms.cursorOf(partition).term;
      const [found, offset, stamp, slots] = await this.runOpen(programKey, partition, asked, false);
      const term = Number(found.toString());
      if (term === asked && this.terms.trusts({ partition, term, offset }, seenHead)) {
        return this.remember(programKey, partition, term, stamp.toString(), slots);
      }
      await this.terms.verify(partition);
    }
    throw new Unavailable('Redis keeps changing under this process.');
  }

  openAll(programKey: number): Promise<Space[]> {
    return Promise.all(PARTITIONS.map((partition) => this.openAfresh(programKey, partition)));
  }

  /** Runs a step again in the space as it is now, for as long as the step answers null: "the space has changed". */
  async within<T>(programKey: number, partition: number, step: (space: Space) => Promise<T | null>): Promise<T> {
    let space = this.cached(programKey, partition) ?? (await this.open(programKey, partition));
    for (let attempt = 0; attempt < OPEN_ATTEMPTS; attempt++) {
      const result = await step(space);
      if (result !== null) return result;
      space = await this.open(programKey, partition);
    }
    throw new Unavailable('Redis keeps changing under this process.');
  }

  /** Starts an empty, cold epoch. The old one's keys are no longer read. */
  async restart(programKey: number, partition: number): Promise<void> {
    await this.terms.renew(partition, async (term) => {
      await this.runOpen(programKey, partition, term, true);
    });
    await this.openAfresh(programKey, partition);
  }

  /** False if the term or the epoch has ended since `space` was opened. */
  async markWarm(space: Space): Promise<boolean> {
    const isWarm =
      (await this.redis.run<number>(WARM, [space.meta], [space.programKey, space.term, space.epoch])) === 1;
    await this.openAfresh(space.programKey, space.partition);
    return isWarm;
  }

  private runOpen(programKey: number, partition: number, term: number, restart: boolean): Promise<OpenReply> {
    const epoch = randomBytes(6).toString('base64url');
    return this.redis.run<OpenReply>(
      OPEN,
      [this.outbox.keysOf(partition).meta],
      [programKey, term, epoch, Number(restart)],
    );
  }

  private remember(programKey: number, partition: number, term: number, stamp: string, slots: number): Space {
    const [epoch = '', since] = stamp.split(':');
    const coldSince = since === undefined ? null : { partition, term, offset: Number(since) };
    const prefix = this.redis.partitionKey(partition, `p${programKey}:${epoch}:`);
    const space = {
      programKey,
      partition,
      term,
      stamp,
      epoch,
      coldSince,
      slots,
      prefix,
      ...this.outbox.keysOf(partition),
    };
    const isNews = this.known.get(programKey * PARTITION_COUNT + partition)?.epoch !== epoch;
    this.known.set(programKey * PARTITION_COUNT + partition, space);
    if (coldSince && isNews) for (const listener of this.coldListeners) listener();
    return space;
  }
}
