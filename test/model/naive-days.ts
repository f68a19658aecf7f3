import { dayText, weekdayName } from './naive-calendar';
import { NaiveEditions } from './naive-editions';

export const DAY_MS = 86_400_000;

/** A member's days as a plain list. It keeps no counters, and settles each day as it ends. */
export class NaiveDays {
  protected readonly calendar: NaiveEditions;
  protected excusesForAll = [];
  protected state;
  private endedForStrangers: number;

  constructor(
    protected settings,
    protected now: number,
  ) {
    this.calendar = new NaiveEditions(settings);
    this.endedForStrangers = this.bookingDay - 1;
    this.forget();
  }

  get today() {
    return this.calendar.dayAt(this.now, this.state.zone);
  }

  protected get bookingDay() {
    return this.calendar.dayAt(this.now, null);
  }

  protected get lastDay() {
    return Date.parse(this.settings.endsOn ?? '2999-01-01') / DAY_MS;
  }

  protected get isDaily() {
    return this.settings.streakBy.period === 'day';
  }

  /** Makes this a user who has done nothing. */
  forget() {
    this.state = {
      ...{ zone: null, zonesAtChanges: [], movedAt: -Infinity, excusedMoveAt: -Infinity },
      ...{ days: new Map(), excuses: [], ended: this.endedForStrangers, freezes: 0, undoneAt: 0 },
    };
  }

  move(zone: string) {
    const { state } = this;
    if (zone === state.zone || this.now - state.movedAt < DAY_MS / 2) return {};
    const [oldToday, newToday] = [this.today, this.calendar.dayAt(this.now, zone)];
    const skipped = [];
    for (let day = Math.max(oldToday, state.ended + 1); day < newToday; day++) {
      if (this.isFree(day)) skipped.push(day);
    }
    if (this.counted().length === 0) {
      state.ended = newToday - 1;
    } else {
      const isMove = zone !== (state.zone ?? this.settings.timeZone);
      if (isMove && skipped.length > 0 && this.now - state.excusedMoveAt >= 7 * DAY_MS) {
        state.excuses.push({ from: skipped[0], to: skipped.at(-1) });
        state.excusedMoveAt = this.now;
      }
      if (state.zone !== null) state.movedAt = this.now;
      while (state.zonesAtChanges.length < this.calendar.count) state.zonesAtChanges.push(state.zone);
    }
    state.zone = zone;
    this.endDays();
    return {};
  }

  stateOn(day: number) {
    if (this.state.days.has(day)) return this.state.days.get(day);
    if (day >= this.today) return 'open';
    const isAfterEnd = day > this.lastDay && day > this.state.ended;
    return day > this.counted()[0] && (isAfterEnd || this.isExcused(day)) ? 'excused' : 'missed';
  }

  /** Every day of the day's week or month, or the day alone. */
  protected around(day: number, period = this.settings.streakBy.period) {
    const begins = (other) =>
      period === 'day' ||
      (period === 'week' ? weekdayName(other) === this.settings.weekStartsOn : dayText(other).endsWith('-01'));
    const days = [day];
    while (!begins(days[0])) days.unshift(days[0] - 1);
    while (!begins(days.at(-1) + 1)) days.push(days.at(-1) + 1);
    return days;
  }

  protected shortfall(period: number[]) {
    return Math.max(0, this.settings.streakBy.days - period.filter((day) => !this.isFree(day)).length);
  }

  protected isMissed(period: number[]) {
    return this.shortfall(period) > 0 && !period.some((day) => this.state.days.get(day) === 'frozen');
  }

  protected endDays() {
    const { state } = this;
    this.endedForStrangers = Math.max(this.endedForStrangers, Math.min(this.bookingDay - 1, this.lastDay));
    while (state.ended < Math.min(this.today - 1, this.lastDay)) {
      const day = state.ended + 1;
      const period = this.around(day);
      const ends = period.at(-1) === day;
      if (ends && this.isMissed(period) && this.streak > 0) {
        if (state.freezes === 0) state.undoneAt = 0;
        else this.freeze(period);
      }
      state.ended = day;
      if (ends && this.streak === 0) state.undoneAt = 0;
    }
  }

  private freeze(period: number[]) {
    this.state.days.set(
      period.findLast((day) => this.isFree(day)),
      'frozen',
    );
    this.state.freezes--;
  }

  protected frozen() {
    return [...this.state.days].flatMap(([day, mark]) => (mark === 'frozen' ? day : []));
  }

  /** Takes the freezes off these days, and uses again those that are still needed. */
  protected refreeze(frozen: number[]) {
    for (const day of frozen) if (!this.counts(day)) this.state.days.delete(day);
    this.state.freezes += frozen.length;
    for (const day of frozen) if (this.isMissed(this.around(day))) this.freeze(this.around(day));
    if (this.state.undoneAt <= this.streak) this.state.undoneAt = 0;
  }

  /** Each streak's periods that met the goal. Every missed period begins another. */
  protected runs() {
    const counted = this.counted();
    const runs = [[]];
    for (let day = counted[0]; day <= Math.max(counted.at(-1), this.state.ended);) {
      const period = this.around(day);
      if (period.filter((other) => this.counts(other)).length >= this.settings.streakBy.days)
        runs.at(-1).push(period[0]);
      else if (period.at(-1) <= this.state.ended && this.isMissed(period)) runs.push([]);
      day = period.at(-1) + 1;
    }
    return runs;
  }

  protected get streak() {
    return this.runs().at(-1).length;
  }

  protected longest() {
    return Math.max(...this.runs().map((run) => run.length));
  }

  /** The missed days that would join the last ended streak to the present. */
  protected daysToRepair() {
    const last = this.runs().slice(0, -1).flat().at(-1);
    const days = [];
    for (let day = last; day <= Math.min(this.state.ended, this.today - 1); day++) {
      const period = this.around(day);
      if (period.at(-1) !== day || !this.isMissed(period)) continue;
      days.push(...period.filter((other) => this.isFree(other)).slice(-this.shortfall(period)));
    }
    return days;
  }

  protected expiresAt() {
    let left = this.state.freezes;
    for (let day = this.state.ended + 1; ; day++) {
      const period = this.around(day);
      if (period.at(-1) === day && this.shortfall(period) > 0 && left-- === 0) {
        return day > this.lastDay ? null : new Date(this.calendar.endOf(day, this.state.zone)).toISOString();
      }
    }
  }

  /** Whether there is nothing to check in now. An open day inside a streak can always be checked. */
  protected isDone() {
    const [counted, today] = [this.counted(), this.today];
    return today <= counted.at(-1) && (this.counts(today) || today <= this.state.ended || today < counted[0]);
  }

  private isFree(day: number) {
    return !this.counts(day) && !this.isExcused(day);
  }

  private isExcused(day: number) {
    const { zonesAtChanges, zone, excuses } = this.state;
    const zoneAt = (index) => (index < zonesAtChanges.length ? zonesAtChanges[index] : zone);
    const covers = ({ from, to }) => from <= day && day <= to;
    return this.calendar.isOff(day, zoneAt) || excuses.some(covers) || this.excusesForAll.some(covers);
  }

  protected counts(day: number) {
    return ['checked', 'made_up'].includes(this.state.days.get(day));
  }

  protected counted() {
    return [...this.state.days.keys()].filter((day) => this.counts(day)).sort((a, b) => a - b);
  }

  protected countAround(day: number, period: string) {
    return period === 'total'
      ? this.counted().length
      : this.around(day, period).filter((other) => this.counts(other)).length;
  }
}
