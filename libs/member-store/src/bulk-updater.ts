import { contextFor, type MemberContext, type Program } from '@daymark/program';
import { RedisAway } from '@daymark/redis';
import { NeedsHistory, type Member, type Outcome, type UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { FastPath } from './fast/fast-path';
import { Outbox } from './outbox/outbox';
import { SlowPath } from './slow/slow-path';
import type { Step } from './step';

export type BulkRule = (member: Member, context: MemberContext) => Outcome;

/** Applies one rule to many members, each by the fastest path that can decide it. */
@Injectable()
export class BulkUpdater {
  constructor(
    private readonly fastPath: FastPath,
    private readonly slowPath: SlowPath,
    private readonly outbox: Outbox,
  ) {}

  async update(program: Program, userIds: readonly UserId[], rule: BulkRule): Promise<Set<UserId>> {
    const missed = new Set(userIds);
    const slow: Step<Outcome>[] = [];
    const results = await Promise.allSettled(
      userIds.map(async (userId) => {
        const context = contextFor(program, userId);
        try {
          const { position } = await this.fastPath.run(context, (member) => rule(member, context));
          if (await this.outbox.flush(position)) missed.delete(userId);
        } catch (error) {
          if (!(error instanceof NeedsHistory)) throw error;
          slow.push({ context, rule: ({ member }) => rule(member, context) });
        }
      }),
    );
    for (const result of results) {
      if (result.status === 'rejected' && result.reason instanceof RedisAway) throw result.reason;
    }
    await this.slowPath.runMany(slow);
    for (const { context } of slow) missed.delete(context.userId);
    return missed;
  }
}
