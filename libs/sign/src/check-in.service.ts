import { formatInstant, groupBy, toProblem, Unavailable } from '@daymark/common';
import { actOn, FastPath, showMemberAt, SlowPath, type Act } from '@daymark/member';
import type { Program } from '@daymark/program';
import { RedisAway } from '@daymark/redis';
import {
  checkIn,
  formatDay,
  NeedsHistory,
  refuseForAnyMember,
  type CheckIn,
  type CheckInOutcome,
  type Occasion,
  type UserId,
} from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { CheckInMetrics } from './check-in.metrics';
import type { BatchAnswer, BatchBody, CheckInAnswer } from './check-in.schemas';
import { Journal } from './journal/journal';
import type { JournalEntry } from './journal/journal-entry';

@Injectable()
export class CheckInService {
  constructor(
    private readonly fastPath: FastPath,
    private readonly slowPath: SlowPath,
    private readonly journal: Journal,
    private readonly metrics: CheckInMetrics,
  ) {}

  async checkIn(act: Act, request: CheckIn): Promise<CheckInAnswer> {
    const startedAt = performance.now();
    try {
      const answer = await this.record(act, request);
      this.metrics.count(answer.status, startedAt);
      return answer;
    } catch (error) {
      this.metrics.countError(error, startedAt);
      throw error;
    }
  }

  /** Different users' items run together. One user's run oldest first, then in the order given. */
  async checkInMany(program: Program, by: string, { items }: BatchBody): Promise<BatchAnswer> {
    const now = program.now();
    const answers = new Array<BatchAnswer['items'][number]>(items.length);
    const checkInUser = async ([userId, own]: [UserId, [number, CheckIn][]]): Promise<void> => {
      own.sort(([, a], [, b]) => Math.min(a.at ?? now, now) - Math.min(b.at ?? now, now));
      for (const [index, request] of own) {
        answers[index] = await this.checkIn(actOn(program, userId, by, now), request).catch(refused);
      }
    };
    await Promise.all([...groupBy(items.entries(), ([, item]) => item.userId)].map(checkInUser));
    return { items: answers };
  }

  private async record(act: Act, request: CheckIn): Promise<CheckInAnswer> {
    const entry: JournalEntry = {
      programKey: act.program.key,
      userId: act.userId,
      now: act.now,
      by: act.by,
      request,
      acceptedAt: Date.now(),
    };
    try {
      const { outcome, isStored, version, position } = await this.fastPath.run(act, (member) => {
        const decided = checkIn(member, request, act);
        // If the commit's answer is lost, a replay must aim at the same day.
        entry.day = decided.day;
        entry.acceptedAt = Date.now();
        return decided;
      });
      entry.version = version;
      if (isStored) await this.journal.remember(entry, position);
      return show(outcome, act);
    } catch (error) {
      if (!(error instanceof NeedsHistory)) return this.queue(act, entry, error);
    }
    try {
      return show((await this.slowPath.run(act, ({ member }) => checkIn(member, request, act))).outcome, act);
    } catch (error) {
      return this.queue(act, entry, error);
    }
  }

  private async queue(act: Act, entry: JournalEntry, cause: unknown): Promise<CheckInAnswer> {
    if (!(cause instanceof Unavailable)) throw cause;
    refuseForAnyMember(entry.request, act);
    const request = { ...entry.request, inOutage: cause instanceof RedisAway };
    await this.journal.queue({ ...entry, request });
    return { status: 'queued', at: formatInstant(Math.min(request.at ?? act.now, act.now)) };
  }
}

function show(outcome: CheckInOutcome, occasion: Occasion): CheckInAnswer {
  const [day, member] = [formatDay(outcome.day), showMemberAt(outcome.member, occasion)];
  return outcome.status === 'checked_in'
    ? { status: outcome.status, day, reward: outcome.reward, member }
    : { status: outcome.status, day, reward: outcome.reward, member };
}

function refused(error: unknown): BatchAnswer['items'][number] {
  const { status, code, message } = toProblem(error);
  if (status === 500) throw error;
  return { status: 'refused', code, detail: message };
}
