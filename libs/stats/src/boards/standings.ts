import type { Sql } from '@daymark/database';
import { Attendance, MemberStore, type MemberFilter, type MemberState } from '@daymark/member-store';
import { countWithin, isBlocked, monthsWithin, type UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { goesByDays, isAlive, scopeOf, streakStandings, type View } from './scope';
import type { ListEntry } from './top-lists';

/** Far below the query time limit, and decoded in a few milliseconds. */
const MEMBERS_PER_PAGE = 4000;

/** The first is the member's value now. */
function entriesOf(view: View, { userId, member }: MemberState): ListEntry[] {
  const { rules } = view.program;
  if (isBlocked(member)) return [];
  if (view.board !== 'streak') {
    const value = goesByDays(view) ? countWithin(member.months, view.days) : member.totalDays;
    return [{ scope: scopeOf(view), userId, value }];
  }
  return streakStandings(member, rules)
    .filter((standing) => isAlive(standing, view.now, rules))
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
    const history = goesByDays(view) ? monthsWithin(view.days) : undefined;
    const states = await this.store.lookUp(view.program, userIds, { history }, within);
    return states.flatMap((state) => entriesOf(view, state)[0] ?? []).filter(({ value }) => value > 0);
  }

  /** Goes through the whole board, and passes over the members whose stored value is below `least()`. Some come twice. */
  async *scan(view: View, least: () => number): AsyncGenerator<ListEntry[]> {
    const { program, board, days } = view;
    if (goesByDays(view)) {
      for await (const userIds of this.attendance.reaching(program, days, least)) {
        yield userIds.length === 0 ? [] : await this.find(view, userIds);
      }
      return;
    }
    const where = (): MemberFilter => (board === 'total' ? { totalDaysFrom: least() } : { streakFrom: least() });
    for await (const page of this.store.scan(program, { size: MEMBERS_PER_PAGE, where })) {
      yield page.flatMap((state) => entriesOf(view, state));
    }
  }
}
