import { setTimeout as sleep } from 'node:timers/promises';
import { groupBy } from '@daymark/common';
import { Locks } from '@daymark/redis';
import { Task } from '@daymark/tasks';
import { Injectable } from '@nestjs/common';
import { packChanges, unpackChanges, type Batch } from './batch';
import { ErasureRepository, type Erasure } from './erasure.repository';
import { FeedRepository } from './feed.repository';

const ERASURES_PER_PASS = 10_000;
const EVENTS_PER_STEP = 1000;
/** A pass hashes every user id in the feed, so it rests this many times as long as it works. */
const REST_FACTOR = 9;

/** Cuts erased members' events out of the stored batches. Readers have hidden them since the erasure. */
@Injectable()
export class FeedScrubber {
  constructor(
    private readonly locks: Locks,
    private readonly feed: FeedRepository,
    private readonly erasures: ErasureRepository,
  ) {}

  @Task('scrub-events', "Cuts erased members' events out of the feed", 2000)
  async scrubAll(stopping: AbortSignal): Promise<void> {
    if ((await this.erasures.unscrubbed(1)).length === 0) return;
    await this.locks.holdIfFree('scrub-events', async () => {
      const waiting = await this.erasures.unscrubbed(ERASURES_PER_PASS);
      for (const [programKey, erasures] of groupBy(waiting, (erasure) => erasure.programKey)) {
        await this.scrubProgram(programKey, erasures, stopping);
        for (const erasure of erasures) await this.erasures.markScrubbed(erasure);
      }
    });
  }

  private async scrubProgram(programKey: number, erasures: Erasure[], signal: AbortSignal): Promise<void> {
    const erasedThrough = new Map(erasures.map(({ userHash, throughNumber }) => [userHash, Number(throughNumber)]));
    const end = Math.max(...erasedThrough.values());
    for (let through = 0; through < end;) {
      const startedAt = performance.now();
      const batches = await this.feed.after(programKey, through, EVENTS_PER_STEP);
      for (const batch of batches) await this.scrub(programKey, batch, erasedThrough);
      through = batches.at(-1)?.lastNumber ?? end;
      await sleep((performance.now() - startedAt) * REST_FACTOR, undefined, { signal });
    }
  }

  private async scrub(programKey: number, batch: Batch, erasedThrough: ReadonlyMap<string, number>): Promise<void> {
    const changes = unpackChanges(batch.changes);
    const kept = changes.filter(
      ({ userId, offset }) =>
        batch.firstNumber + offset > (erasedThrough.get(this.erasures.hash(programKey, userId)) ?? 0),
    );
    if (kept.length < changes.length && !(await this.feed.rewrite(programKey, batch, packChanges(kept)))) {
      throw new Error('A batch of events changed while it was being scrubbed');
    }
  }
}
