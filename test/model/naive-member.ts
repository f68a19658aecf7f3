import { dayText, monthText, NaiveCalendar } from './naive-calendar';

const WEEKDAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'];
const DAY_MS = 86_400_000;

export class Refused extends Error {}

function refuseIf(condition: boolean, code: string) {
  if (condition) throw new Refused(code);
}

/**
 * The rule book over a plain list of days. It keeps no counters, settles each day as it ends, and shares no
 * code with the service.
 */
export class NaiveMember {
  private readonly calendar: NaiveCalendar;
  private state;

  constructor(
    private readonly settings,
    private now: number,
  ) {
    this.calendar = new NaiveCalendar(settings.dayStartsAt);
    this.state = {
      zone: settings.timeZone,
      days: new Map(),
      paid: new Map(),
      daily: new Map(),
      excuses: [],
      bonuses: new Set(),
      madeUpIn: [],
      ended: this.calendar.dayAt(now, settings.timeZone) - 1,
      excusedMoveAt: -Infinity,
      undoneAt: 0,
      points: 0,
      freezes: 0,
      cards: 0,
    };
  }

  get today() {
    return this.calendar.dayAt(this.now, this.state.zone);
  }

  /** Returns the operation's result, or the code of its refusal, after which nothing has changed. */
  attempt(operation: () => object) {
    const before = structuredClone(this.state);
    try {
      return operation();
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.state = before;
      return { code: error.message };
    }
  }

  wait(ms: number) {
    this.now += ms;
    this.endDays();
  }

  checkIn({ at, timeZone, multiplier = 1 }: { at?: number; timeZone?: string; multiplier?: number }) {
    refuseIf(at > this.now + 300_000, 'in_the_future');
    const isLate = at < this.now;
    if (timeZone && !isLate) this.move(timeZone);
    const day = isLate ? this.calendar.dayAt(at, timeZone ?? this.state.zone) : this.today;
    refuseIf(this.today - day > this.settings.lateDays, 'too_late');

    const last = this.counted().at(-1);
    const repeated = !isLate && this.isDone() ? last : this.counts(day) ? day : undefined;
    if (repeated !== undefined) {
      const points = repeated === last ? this.state.paid.get(last) : undefined;
      return { status: 'already_checked_in', day: dayText(repeated), points };
    }
    return { status: 'checked_in', day: dayText(day), points: this.count(day, 'checked', multiplier) };
  }

  move(zone: string) {
    const { state } = this;
    const [oldToday, newToday] = [this.today, this.calendar.dayAt(this.now, zone)];
    const skipped = [];
    for (let day = Math.max(oldToday, state.ended + 1); day < newToday; day++) {
      if (!this.counts(day) && !this.isExcused(day)) skipped.push(day);
    }
    if (this.counted().length === 0) {
      state.ended = newToday - 1;
    } else if (skipped.length > 0 && this.now - state.excusedMoveAt >= 7 * DAY_MS) {
      state.excuses.push({ from: skipped[0], to: skipped.at(-1) });
      state.excusedMoveAt = this.now;
    }
    state.zone = zone;
    this.endDays();
    return {};
  }

  addPoints(amount: number) {
    refuseIf(this.state.points + amount < 0, 'insufficient_points');
    this.state.points += amount;
    return {};
  }

  addFreeze(free: boolean) {
    refuseIf(this.state.freezes++ >= this.settings.freezes.max, 'freeze_limit');
    return this.addPoints(free ? 0 : -this.settings.freezes.price);
  }

  addCards(count: number) {
    this.state.cards += count;
    return {};
  }

  makeUp(day: number, payWith: string, free: boolean) {
    const { windowDays, maxPerMonth, price, paysDaily } = this.settings.makeUp;
    refuseIf(this.stateOn(day) !== 'missed', 'day_not_missed');
    if (!free) {
      refuseIf(day < this.today - windowDays, 'too_late');
      const month = [monthText(this.today), ...this.state.madeUpIn].sort().at(-1);
      refuseIf(this.state.madeUpIn.filter((other) => other === month).length >= maxPerMonth, 'make_up_limit');
      this.state.madeUpIn.push(month);
      if (payWith === 'card') refuseIf(this.state.cards-- === 0, 'no_card');
      if (payWith === 'points') this.addPoints(-price);
    }
    this.count(day, 'made_up', paysDaily ? 1 : null);
    return {};
  }

  undo() {
    const { state, today } = this;
    if (!this.counts(today)) return {};
    this.addPoints(-state.daily.get(today));
    state.undoneAt = Math.max(state.undoneAt, this.runs().at(-1).length);
    state.days.delete(today);
    if (state.days.get(today + 1) !== 'frozen') state.ended = Math.min(state.ended, today - 1);
    return {};
  }

  excuse(id: string, from: number, to: number) {
    this.state.excuses.push({ id, from, to });
    for (let day = from; day <= to; day++) {
      if (this.state.days.get(day) === 'frozen' && this.state.days.delete(day)) this.state.freezes++;
    }
    if (this.state.undoneAt <= this.runs().at(-1).length) this.state.undoneAt = 0;
    return {};
  }

  withdrawExcuse(id: string) {
    this.state.excuses = this.state.excuses.filter((excuse) => excuse.id !== id);
    return {};
  }

  view() {
    const counted = this.counted();
    const runs = this.runs();
    const { zone, points, freezes, cards } = this.state;
    const current = runs.at(-1).length;
    return {
      timeZone: zone,
      today: dayText(this.today),
      checkedInToday: this.isDone(),
      nextDayAt: new Date(this.calendar.endOf(this.today, zone)).toISOString(),
      firstDay: counted.length > 0 ? dayText(counted[0]) : null,
      streak: { current, longest: this.longest(), expiresAt: current > 0 ? this.expiresAt() : null },
      totalDays: counted.length,
      monthDays: this.countIn(monthText(this.today)),
      freezes,
      makeUpCards: cards,
      points,
    };
  }

  stateOn(day: number) {
    if (this.state.days.has(day)) return this.state.days.get(day);
    if (day >= this.today) return 'open';
    return day > this.counted()[0] && this.isExcused(day) ? 'excused' : 'missed';
  }

  private count(day: number, mark: string, multiplier: number | null) {
    const { state } = this;
    const { rewards, freezes } = this.settings;
    const stepsBefore = this.freezeSteps();
    if (this.runs().at(-1).length === 0 && day > state.ended + 1) state.ended = day;
    if (state.days.get(day) === 'frozen') state.freezes++;
    state.days.set(day, mark);

    const streak =
      this.runs()
        .find((run) => run.includes(day))
        .indexOf(day) + 1;
    const index =
      rewards.afterCycle === 'hold' ? Math.min(streak, rewards.cycle.length) - 1 : (streak - 1) % rewards.cycle.length;
    const daily =
      multiplier === null
        ? 0
        : Number((BigInt(rewards.cycle[index]) * BigInt(multiplier.toFixed(2).replace('.', ''))) / 100n);
    const due = [
      ...rewards.milestones
        .filter((bonus) => bonus.streak <= this.longest())
        .map((bonus) => [`${bonus.streak}`, bonus]),
      ...rewards.monthly
        .filter((bonus) => bonus.days <= this.countIn(monthText(day)))
        .map((bonus) => [`${monthText(day)} ${bonus.days}`, bonus]),
    ].filter(([name]) => !state.bonuses.has(name));
    for (const [name] of due) state.bonuses.add(name);
    const points = due.reduce((sum, [, bonus]) => sum + bonus.points, daily);

    if (state.undoneAt <= this.runs().at(-1).length) state.undoneAt = 0;
    if (this.freezeSteps() > stepsBefore && state.freezes < freezes.max) state.freezes++;
    state.points += points;
    state.daily.set(day, daily);
    state.paid.set(day, points);
    return points;
  }

  private endDays() {
    const { state } = this;
    while (state.ended < this.today - 1) {
      const day = state.ended + 1;
      if (!state.days.has(day) && !this.isExcused(day) && this.runs().at(-1).length > 0) {
        if (state.freezes === 0) state.undoneAt = 0;
        else state.days.set(day, 'frozen');
        state.freezes = Math.max(0, state.freezes - 1);
      }
      state.ended = day;
      if (this.runs().at(-1).length === 0) state.undoneAt = 0;
    }
  }

  private runs() {
    const counted = this.counted();
    const runs = [[]];
    for (let day = counted[0]; day <= Math.max(counted.at(-1), this.state.ended); day++) {
      if (this.counts(day)) runs.at(-1).push(day);
      else if (day <= this.state.ended && !this.state.days.has(day) && !this.isExcused(day)) runs.push([]);
    }
    return runs;
  }

  private freezeSteps() {
    const lengths = this.runs().map((run) => run.length);
    lengths.push(Math.max(lengths.pop(), this.state.undoneAt));
    return lengths.reduce((sum, length) => sum + Math.floor(length / (this.settings.freezes.earnEvery ?? Infinity)), 0);
  }

  private expiresAt() {
    let left = this.state.freezes;
    for (let day = this.state.ended + 1; ; day++) {
      if (!this.counts(day) && !this.isExcused(day) && left-- === 0) {
        return new Date(this.calendar.endOf(day, this.state.zone)).toISOString();
      }
    }
  }

  /** Whether there is nothing to check in now. An open day inside a streak can always be checked. */
  private isDone() {
    const [counted, today] = [this.counted(), this.today];
    return today <= counted.at(-1) && (this.counts(today) || today <= this.state.ended || today < counted[0]);
  }

  private longest() {
    return Math.max(...this.runs().map((run) => run.length));
  }

  private isExcused(day: number) {
    const isRestDay = this.settings.restDays.includes(WEEKDAYS[new Date(day * DAY_MS).getUTCDay()]);
    return isRestDay || this.state.excuses.some(({ from, to }) => from <= day && day <= to);
  }

  private counts(day: number) {
    return ['checked', 'made_up'].includes(this.state.days.get(day));
  }

  private counted() {
    return [...this.state.days.keys()].filter((day) => this.counts(day)).sort((a, b) => a - b);
  }

  private countIn(month: string) {
    return this.counted().filter((day) => monthText(day) === month).length;
  }
}
