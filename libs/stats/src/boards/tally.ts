import type { Change } from '@daymark/member-store';
import type { Program } from '@daymark/program';
import {
  bitmapOf,
  countBits,
  countWithin,
  firstDayIn,
  holds,
  knownCountIn,
  maskOf,
  mergeMonths,
  MINUTE_MS,
  weekOf,
  type Day,
  type DayRange,
  type Member,
  type Month,
  type MonthBitmap,
  type UserId,
} from '@daymark/rules';
import {
  asRanked,
  monthScope,
  scopeKey,
  streakStandings,
  TOTAL_SCOPE,
  weekScope,
  type Scope,
  type Standing,
} from './scope';
import { ScopeTally } from './scope-tally';

type Step = Pick<Change, 'userId' | 'before' | 'after' | 'at' | 'isErasure'>;

/** By how many days a change raises a week's count. */
interface WeekGain {
  readonly week: DayRange;
  gain: number;
}

/** A change to a week that began in a month of which the member's record knows too little. */
export interface UnsureWeek extends WeekGain {
  readonly userId: UserId;
  /** The record's months after the change. */
  readonly months: readonly MonthBitmap[];
}

/** What a batch of changes does to one program's boards. It sees every check-in, so its keys are numbers. */
export class Tally {
  readonly erased: UserId[] = [];
  /** These are not counted yet. */
  readonly unsureWeeks: UnsureWeek[] = [];
  private readonly total: ScopeTally;
  private readonly months = new Map<Month, ScopeTally>();
  private readonly weeks = new Map<Day, ScopeTally>();
  private readonly streaks = new Map<number, ScopeTally>();

  constructor(
    readonly program: Program,
    private readonly barOf: (scope: Scope) => number,
  ) {
    this.total = this.open(TOTAL_SCOPE);
  }

  get scopes(): ScopeTally[] {
    return [...this.streaks.values(), ...this.weeks.values(), ...this.months.values(), this.total];
  }

  add(change: Step): void {
    const { userId, at } = change;
    const [before, after] = [asRanked(change.before), asRanked(change.after)];
    this.total.move(userId, before.totalDays, after.totalDays);
    this.addDays(userId, before, after);
    this.addStreak(userId, before, after, at);
    if (change.isErasure) this.erased.push(userId);
  }

  /** `archived` has the month in which the week began. */
  addUnsure({ userId, week, months, gain }: UnsureWeek, archived: readonly MonthBitmap[] | undefined): void {
    const days = countWithin(mergeMonths(months, archived), week);
    this.ofWeek(week.from).move(userId, days - gain, days);
  }

  private addDays(userId: UserId, before: Member, after: Member): void {
    const gains: WeekGain[] = [];
    for (const { month, counted } of after.months) {
      this.addMonth(userId, month, bitmapOf(before.months, month).counted, counted, gains);
    }
    // A month that a record merely stops holding is archived, and still counts.
    for (const { month, counted } of before.months) {
      const isGone = holds(after, month) && !after.months.some((bitmap) => bitmap.month === month);
      if (isGone) this.addMonth(userId, month, counted, 0, gains);
    }
    for (const { week, gain } of gains) {
      const days = knownCountIn(after, week);
      if (days === undefined) this.unsureWeeks.push({ userId, week, months: after.months, gain });
      else this.ofWeek(week.from).move(userId, days - gain, days);
    }
  }

  /** Only notes what the weeks gain, since another month may add to one of them. */
  private addMonth(userId: UserId, month: Month, was: number, is: number, gains: WeekGain[]): void {
    if (was === is) return;
    this.ofMonth(month).move(userId, countBits(was), countBits(is));
    for (let changed = was ^ is; changed !== 0;) {
      const week = weekOf(firstDayIn(month, changed), this.program.rules);
      const mask = maskOf(month, week);
      const gain = countBits(is & mask) - countBits(was & mask);
      const noted = gains.findLast((other) => other.week.from === week.from);
      if (noted) noted.gain += gain;
      else gains.push({ week, gain });
      changed &= ~mask;
    }
  }

  private addStreak(userId: UserId, before: Member, after: Member, at: number): void {
    const old = streakStandings(before, this.program.rules);
    const fresh = streakStandings(after, this.program.rules);
    this.countStreak(old, -1);
    this.countStreak(fresh, 1);
    // An entry that its member has outgrown may stay: they still outrank whoever it keeps off that list.
    for (const standing of old) {
      const isOutgrown = fresh.some((next) => next.value >= standing.value && next.expiresAt >= standing.expiresAt);
      if (!isOutgrown && standing.expiresAt * MINUTE_MS > at) this.ofStreak(standing).withdraw(userId, standing.value);
    }
    for (const standing of fresh) this.ofStreak(standing).offer(userId, standing.value);
  }

  /** A later standing is held back for as long as the one before it lasts. */
  private countStreak(standings: readonly Standing[], delta: number): void {
    let previous: ScopeTally | undefined;
    for (const standing of standings) {
      previous?.count(-standing.value, delta);
      previous = this.ofStreak(standing);
      previous.count(standing.value, delta);
    }
  }

  private ofWeek(firstDay: Day): ScopeTally {
    let tally = this.weeks.get(firstDay);
    if (!tally) this.weeks.set(firstDay, (tally = this.open(weekScope(firstDay))));
    return tally;
  }

  private ofMonth(month: Month): ScopeTally {
    let tally = this.months.get(month);
    if (!tally) this.months.set(month, (tally = this.open(monthScope(month))));
    return tally;
  }

  private ofStreak(scope: Scope): ScopeTally {
    const key = scopeKey(scope);
    let tally = this.streaks.get(key);
    if (!tally) this.streaks.set(key, (tally = this.open(scope)));
    return tally;
  }

  private open(scope: Scope): ScopeTally {
    return new ScopeTally(scope, this.barOf(scope));
  }
}
