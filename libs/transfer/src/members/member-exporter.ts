import { UserEngagement } from '@daymark/engagement';
import { FeedSearch } from '@daymark/events';
import { latestFirst, MemberStore } from '@daymark/member-store';
import type { MemberContext } from '@daymark/program';
import { daysIn, formatDay, recordedOn, settleAt, unchanged } from '@daymark/rules';
import { showEntry, showMemberAt } from '@daymark/views';
import { Injectable } from '@nestjs/common';
import type { MemberExport } from './member-data.schemas';

@Injectable()
export class MemberExporter {
  constructor(
    private readonly store: MemberStore,
    private readonly engagement: UserEngagement,
    private readonly feed: FeedSearch,
  ) {}

  /** Read under the member's lock, so that the parts agree with each other. */
  async export(context: MemberContext): Promise<MemberExport> {
    const { program, userId } = context;
    const { outcome } = await this.store.transact({
      context,
      needs: { entries: 'all' },
      rule: ({ member, entries }) => ({ ...unchanged(member), entries, isDisclosure: true }),
    });
    const { member } = settleAt(outcome.member, context.now, context.rules);
    const days = member.months.flatMap((bitmap) =>
      daysIn(bitmap.month, bitmap.counted | bitmap.frozen).map((day) => ({
        day: formatDay(day),
        state: recordedOn([bitmap], day) ?? 'frozen',
      })),
    );
    const ledger = outcome.entries.toSorted(latestFirst).map((entry) => showEntry(program.key, userId, entry));
    const events = await this.feed.allOf(program, userId);
    return {
      member: showMemberAt(member, context),
      days,
      ledger,
      events,
      ...(await this.engagement.export(program, userId)),
    };
  }
}
