import { chunks } from '@daymark/common';
import { contextFor, type MemberContext, type Program } from '@daymark/program';
import { RedisAway } from '@daymark/redis';
import { NeedsHistory, type Member, type Outcome, type UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import pLimit from 'p-limit';
import { FastPath } from './fast/fast-path';
import { Outbox } from './outbox/outbox';
import type { Position } from './outbox/position';
import { SlowPath } from './slow/slow-path';
import type { Step } from './step';

/** Each is a turn of the event loop, and a fenced member's check-ins wait for one transaction. */
const MEMBERS_PER_STEP = 500;

export type BulkRule = (member: Member, context: MemberContext) => Outcome;

/** Applies one rule to many members, each by the fastest path that can decide it. */
@Injectable()
export class BulkUpdater {
  /** One caller decides while the last one's changes are being stored. Side by side, both would wait for MySQL at once. */
  private readonly inTurn = pLimit(1);

  constructor(
    private readonly fastPath: FastPath,
    private readonly slowPath: SlowPath,
    private readonly outbox: Outbox,
  ) {}

  async update(program: Program, userIds: readonly UserId[], rule: BulkRule): Promise<Set<UserId>> {
    const missed = new Set<UserId>();
    const applied: { userId: UserId; position: Position }[] = [];
    const decide = async (part: readonly UserId[]): Promise<void> => {
      const contexts = part.map((userId) => contextFor(program, userId));
      const results = await Promise.allSettled(
        contexts.map((context) => this.fastPath.run(context, (member) => rule(member, context))),
      );
      const slow = contexts.flatMap((context, index): Step<Outcome>[] => {
        const result = results[index] as (typeof results)[number];
        if (result.status === 'fulfilled') applied.push({ userId: context.userId, position: result.value.position });
        else if (result.reason instanceof NeedsHistory)
          return [{ context, rule: ({ member }) => rule(member, context) }];
        else if (result.reason instanceof RedisAway) throw result.reason;
        else missed.add(context.userId);
        return [];
      });
      await this.slowPath.runMany(slow);
    };
    await this.inTurn(async () => {
      for (const part of chunks(userIds, MEMBERS_PER_STEP)) await decide(part);
    });
    // From the latest, whose flush covers the others of its partition.
    for (const { userId, position } of applied.reverse()) {
      if (this.outbox.fateOf(position) !== 'stored' && !(await this.outbox.flush(position))) missed.add(userId);
    }
    return missed;
  }
}
