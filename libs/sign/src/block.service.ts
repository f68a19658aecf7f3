import { MemberStore } from '@daymark/member-store';
import type { MemberContext } from '@daymark/program';
import {
  andThen,
  block,
  settleAt,
  todayOf,
  unblock,
  unchanged,
  type Day,
  type Member,
  type Outcome,
} from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import type { BlockBody } from './block.schemas';

/** MySQL decides a block: no loss of Redis can undo it there, and the leaderboards need all the member's months. */
@Injectable()
export class BlockService {
  constructor(private readonly store: MemberStore) {}

  block(context: MemberContext, why: BlockBody): Promise<void> {
    return this.apply(context, (member, today) => block(member, why, today, context.now));
  }

  unblock(context: MemberContext): Promise<void> {
    return this.apply(context, unblock);
  }

  private async apply(context: MemberContext, rule: (member: Member, today: Day) => Outcome): Promise<void> {
    const { rules, now } = context;
    await this.store.transact({
      context,
      rule: ({ member }) => {
        const outcome = andThen(settleAt(member, now, rules), (settled) => rule(settled, todayOf(settled, now, rules)));
        // A repeat that had merely settled some days would go on record as another block.
        return outcome.member.blockedAt === member.blockedAt ? unchanged(member) : outcome;
      },
    });
  }
}
