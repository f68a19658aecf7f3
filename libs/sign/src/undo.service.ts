import { LedgerRepository, plainDailyEntry, SlowPath, TombstoneRepository, type Act } from '@daymark/member';
import { andThen, daysIn, settle, todayOf, undo, type Day, type Entry } from '@daymark/rules';
import { Injectable } from '@nestjs/common';

@Injectable()
export class UndoService {
  constructor(
    private readonly slowPath: SlowPath,
    private readonly ledger: LedgerRepository,
    private readonly tombstones: TombstoneRepository,
  ) {}

  async undo(act: Act, day: Day): Promise<void> {
    const { program, userId, rules, now } = act;
    await this.slowPath.run(act, async ({ member, rewards }, sql) => {
      const counted = member.months.flatMap((marks) => daysIn(marks.month, marks.counted));
      const entries = new Map<Day, Entry[]>();
      for (const asked of [day, counted.findLast((other) => other !== day) ?? day]) {
        const plain = rewards.get(asked);
        const rows = await this.ledger.onDay(sql, program, userId, asked);
        entries.set(asked, plain === undefined ? rows : [plainDailyEntry(asked, plain), ...rows]);
      }
      const today = todayOf(member, now, rules);
      const outcome = andThen(settle(member, today, rules), (settled) =>
        undo(settled, day, today, (asked) => entries.get(asked) ?? [], rules),
      );
      // Also when nothing is undone: the check-in may still be waiting in a journal.
      await this.tombstones.addUndo(sql, program, userId, day);
      return outcome;
    });
  }
}
