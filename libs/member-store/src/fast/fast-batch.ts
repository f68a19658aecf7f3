import { isDaily, NeedsHistory, needsRecount, type Day, type Member, type Outcome, type UserId } from '@daymark/rules';
import { isWorthStoring } from '../change';
import { decodeRecord, encodeRecord, type Stored } from '../codec/record';
import type { Write } from '../redis/record.repository';
import { positionIn, type Shard } from '../redis/shard';
import type { FastJob } from './fast-job';

interface Step {
  readonly job: FastJob;
  readonly result:
    { readonly outcome: Outcome; readonly version: number; readonly isStored: boolean } | { readonly error: unknown };
  /** The write that must apply for the result to be true. */
  readonly write: number;
}

/** The decisions for one partition between a load and a commit. Jobs for one member build on each other. */
export class FastBatch {
  readonly writes: Write[] = [];
  private readonly steps: Step[] = [];
  private readonly written = new Map<UserId, Stored & { readonly record: Buffer; readonly write: number }>();

  constructor(
    readonly shard: Shard,
    private readonly loadedHead: number,
    private readonly bitmapsFrom: Day,
  ) {}

  get jobs(): FastJob[] {
    return this.steps.map(({ job }) => job);
  }

  /** A job that neither writes nor follows a write is answered at once. */
  decide(job: FastJob, loaded: Buffer): void {
    const earlier = this.written.get(job.userId);
    let result: Step['result'];
    let write = earlier?.write;
    try {
      const { member, version } = earlier ?? decodeRecord(loaded);
      const outcome = job.decide(member, version);
      const isStored = isWorthStoring(member, outcome);
      if (isStored) write = this.add(job, earlier?.record ?? loaded, member, outcome, version + 1);
      result = { outcome, version: version + Number(isStored), isStored };
    } catch (error) {
      result = { error };
    }
    if (write === undefined) this.answer(job, result, this.loadedHead);
    else this.steps.push({ job, result, write });
  }

  /** Answers the jobs whose writes applied, and returns the others. */
  finish(head: number, isApplied: (write: number) => boolean): FastJob[] {
    const lost: FastJob[] = [];
    for (const { job, result, write } of this.steps) {
      if (isApplied(write)) this.answer(job, result, head);
      else lost.push(job);
    }
    return lost;
  }

  private add(
    { context, userId, bucket }: FastJob,
    before: Buffer,
    was: Member,
    { member, facts }: Outcome,
    version: number,
  ): number {
    const day = facts.find((fact) => fact.type === 'counted')?.day ?? null;
    // The outbox can only append to a month's row in MySQL.
    if (day !== null && was.lastDay !== null && day < was.lastDay) throw new NeedsHistory();
    // Nor can it take a freeze off a day.
    const mayMoveFreeze = day !== null && day <= member.settledThrough && !isDaily(context.rules);
    if (mayMoveFreeze || (member.edition !== was.edition && needsRecount(was, context.rules))) throw new NeedsHistory();
    const after = encodeRecord({ member, version });
    const bitmapDay = day !== null && day >= this.bitmapsFrom ? day : null;
    const programKey = this.shard.programKey;
    const write =
      this.writes.push({
        programKey,
        userId,
        at: context.now,
        by: context.by,
        before,
        after,
        facts,
        bucket,
        day: bitmapDay,
      }) - 1;
    this.written.set(userId, { member, version, record: after, write });
    return write;
  }

  private answer(job: FastJob, result: Step['result'], head: number): void {
    if ('error' in result) job.reject(result.error);
    else
      job.resolve({
        outcome: result.outcome,
        version: result.version,
        isStored: result.isStored,
        position: positionIn(this.shard, head),
      });
  }
}
