import type { Sql } from '@daymark/database';
import { Attendance, MemberStore, type MemberFilter, type MemberState } from '@daymark/member-store';
import { countOf, isBlocked, type UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { isAlive, monthScope, streakStandings, TOTAL_SCOPE, type View } from './scope';
import type { ListEntry } from './top-lists';

/** Far below the query time limit, and decoded in a few milliseconds. */
const MEMBERS_PER_PAGE = 4000;

/** The first is the member's value now. */
function entriesOf({ board, now, month, program: { rules } }: View, { userId, member }: MemberState): ListEntry[] {
  if (isBlocked(member)) return [];
  if (board === 'total') return [{ scope: TOTAL_SCOPE, userId, value: member.totalDays }];
  if (board === 'month') return [{ scope: monthScope(month), userId, value: countOf(member.months, month) }];
  return streakStandings(member, rules)
    .filter((standing) => isAlive(standing, now, rules))
    .map((standing) => ({ scope: standing, userId, value: standing.value }));
}

/** The entries that members have earned on a board, by what MySQL holds. */
@Injectable()
export class Standings {
  constructor(
    private readonly store: MemberStore,
    private readonly attendance: Attendance,
  ) {}

  /** Each member's value now. Those at zero are left out. */
  async find(view: View, userIds: readonly UserId[], within?: Sql): Promise<ListEntry[]> {
    const history = view.board === 'month' ? [view.month] : undefined;
    const states = await this.store.lookUp(view.program, userIds, { history }, within);
    return states.flatMap((state) => entriesOf(view, state)[0] ?? []).filter(({ value }) => value > 0);
  }

  /** Goes through the whole board, and passes over the members whose stored value is below `least()`. */
  async *scan(view: View, least: () => number): AsyncGenerator<ListEntry[]> {
    const { program, board, month } = view;
    if (board === 'month') {
      for await (const page of this.attendance.inMonth(program, month, least)) {
        // A month's row does not tell who is blocked.
        const states = await this.store.lookUp(
          program,
          page.map(({ userId }) => userId),
          {},
        );
        const blocked = new Set(states.filter(({ member }) => isBlocked(member)).map(({ userId }) => userId));
        yield page
          .filter(({ userId }) => !blocked.has(userId))
          .map(({ userId, days }) => ({ scope: monthScope(month), userId, value: days }));
      }
      return;
    }
    const where = (): MemberFilter => (board === 'total' ? { totalDaysFrom: least() } : { streakFrom: least() });
    for await (const page of this.store.scan(program, { size: MEMBERS_PER_PAGE, where })) {
      yield page.flatMap((state) => entriesOf(view, state));
    }
  }
}
