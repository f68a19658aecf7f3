import { UserMarks } from '@daymark/marks';
import {
  LedgerRepository,
  latestFirst,
  plainDailyEntry,
  showEntry,
  showMemberAt,
  SlowPath,
  type Act,
} from '@daymark/member';
import { daysIn, formatDay, markOn, settleAt, unchanged } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import type { MemberExport } from './member-data.schemas';

@Injectable()
export class MemberExporter {
  constructor(
    private readonly slowPath: SlowPath,
    private readonly ledger: LedgerRepository,
    private readonly marks: UserMarks,
  ) {}

  /** Read under the member's lock, so that the parts agree with each other. */
  async export(act: Act): Promise<MemberExport> {
    const { program, userId } = act;
    const { outcome } = await this.slowPath.run(act, async ({ member, rewards }, sql) => {
      const daily = [...rewards].map(([day, points]) => plainDailyEntry(day, points));
      return { ...unchanged(member), entries: [...(await this.ledger.all(sql, program, userId)), ...daily] };
    });
    const { member } = settleAt(outcome.member, act.now, act.rules);
    const days = member.months.flatMap((marks) =>
      daysIn(marks.month, marks.counted | marks.frozen).map((day) => ({
        day: formatDay(day),
        state: markOn([marks], day) ?? 'frozen',
      })),
    );
    const ledger = outcome.entries.sort(latestFirst).map((entry) => showEntry(program.key, userId, entry));
    return { member: showMemberAt(member, act), days, ledger, ...(await this.marks.export(program, userId)) };
  }
}
