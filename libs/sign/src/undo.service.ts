import { MemberStore } from '@daymark/member-store';
import type { MemberContext } from '@daymark/program';
import { andThen, settleAt, undo, type Day, type Entry } from '@daymark/rules';
import { Injectable } from '@nestjs/common';

@Injectable()
export class UndoService {
  constructor(private readonly store: MemberStore) {}

  async undo(context: MemberContext, day: Day): Promise<void> {
    const { rules, now } = context;
    await this.store.transact({
      context,
      needs: { entries: 'all' },
      rule: ({ member, entries }) => {
        const entriesOn = (asked: Day): Entry[] => entries.filter((entry) => entry.day === asked);
        const outcome = andThen(settleAt(member, now, rules), (settled) => undo(settled, day, entriesOn, context));
        // Also when nothing is undone: the check-in may still be waiting in a journal.
        return { ...outcome, buries: day };
      },
    });
  }
}
