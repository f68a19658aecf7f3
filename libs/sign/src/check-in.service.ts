import { groupBy, toProblem } from '@daymark/common';
import { actOn, FastPath, showMemberAt, SlowPath, type Act } from '@daymark/member';
import type { Program } from '@daymark/program';
import {
  checkIn,
  formatDay,
  NeedsHistory,
  type CheckIn,
  type CheckInOutcome,
  type Occasion,
  type UserId,
} from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { CheckInMetrics } from './check-in.metrics';
import type { BatchAnswer, BatchBody, CheckInAnswer } from './check-in.schemas';

@Injectable()
export class CheckInService {
  constructor(
    private readonly fastPath: FastPath,
    private readonly slowPath: SlowPath,
    private readonly metrics: CheckInMetrics,
  ) {}

  async checkIn(act: Act, request: CheckIn): Promise<CheckInAnswer> {
    const startedAt = performance.now();
    try {
      const answer = show(await this.record(act, request), act);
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

  private async record(act: Act, request: CheckIn): Promise<CheckInOutcome> {
    try {
      return (await this.fastPath.run(act, (member) => checkIn(member, request, act))).outcome;
    } catch (error) {
      if (!(error instanceof NeedsHistory)) throw error;
      return (await this.slowPath.run(act, ({ member }) => checkIn(member, request, act))).outcome;
    }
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
