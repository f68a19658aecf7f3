import { dayText, monthText } from './naive-calendar';
import { NaiveEditions } from './naive-editions';
import { balanceOf, changeExpiry, expire, lastMonth, monthNumber, nextExpiry, putBack, take } from './naive-points';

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
  private readonly calendar: NaiveEditions;
  private state;
  private excusesForAll = [];
  private endedForStrangers: number;

  constructor(
    private settings,
    private now: number,
  ) {
    this.calendar = new NaiveEditions(settings);
    this.endedForStrangers = this.bookingDay - 1;
    this.forget();
  }

  /** Makes this a user who has done nothing. */
  forget() {
    this.state = {
      zone: null,
      zonesAtChanges: [],
      movedAt: -Infinity,
      days: new Map(),
      paid: new Map(),
      daily: new Map(),
      lastDaily: new Map(),
      excuses: [],
      bestPaid: 0,
      mostDaysIn: new Map(),
      items: [],
      passesCovered: new Map(),
      undone: new Set(),
      madeUpIn: [],
      ended: this.endedForStrangers,
      excusedMoveAt: -Infinity,
      undoneAt: 0,
      lots: [],
      requests: new Map(),
      bonuses: new Map(),
      bonusesMerged: [],
      dailyLots: new Map(),
      freezes: 0,
      cards: 0,
      blocked: false,
    };
  }

  get today() {
    return this.calendar.dayAt(this.now, this.state.zone);
  }

  /** The items that the member has been given. */
  get items() {
    return this.state.items.toSorted();
  }

  private get bookingDay() {
    return this.calendar.dayAt(this.now, null);
  }

  private get lastDay() {
    return Date.parse(this.settings.endsOn ?? '2999-01-01') / DAY_MS;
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
    expire(this.state.lots, this.bookingDay);
    this.endDays();
  }

  changeSettings(settings) {
    const isNewRule = JSON.stringify(settings.points) !== JSON.stringify(this.settings.points);
    this.withoutItems(() => (this.settings = settings));
    const editions = this.calendar.count;
    this.calendar.change(settings, this.now);
    if (this.calendar.count > editions) this.countAgain();
    expire(this.state.lots, this.bookingDay);
    if (isNewRule) changeExpiry(this.state.lots, this.bookingDay, settings.points.expire);
    this.endDays();
    return {};
  }

  checkIn({ at = this.now, timeZone, multiplier = 1 }: { at?: number; timeZone?: string; multiplier?: number }) {
    refuseIf(this.state.blocked, 'member_blocked');
    refuseIf(at > this.now + 300_000, 'in_the_future');
    const isRecent = at >= this.now - 300_000;
    if (timeZone && (isRecent || this.state.zone === null)) this.move(timeZone);
    const day = this.calendar.dayAt(Math.min(at, this.now), (!isRecent && timeZone) || this.state.zone);
    refuseIf(day > this.lastDay, 'program_closed');
    refuseIf(this.today - day > this.settings.lateDays, 'too_late');

    const isDone = isRecent && day === this.today && this.isDone();
    const repeated = isDone ? this.counted().at(-1) : this.counts(day) ? day : undefined;
    if (repeated !== undefined) {
      return { status: 'already_checked_in', day: dayText(repeated), ...this.paidOn(repeated) };
    }
    return { status: 'checked_in', day: dayText(day), ...this.count(day, 'checked', multiplier) };
  }

  move(zone: string) {
    const { state } = this;
    if (zone === state.zone || this.now - state.movedAt < DAY_MS / 2) return {};
    const [oldToday, newToday] = [this.today, this.calendar.dayAt(this.now, zone)];
    const skipped = [];
    for (let day = Math.max(oldToday, state.ended + 1); day < newToday; day++) {
      if (!this.counts(day) && !this.isExcused(day)) skipped.push(day);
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

  private earn(points: number) {
    const lot = { points, through: lastMonth(this.bookingDay, this.settings.points.expire) };
    this.state.lots.push(lot);
    return lot;
  }

  private pay(points: number, preferredMonth?: number) {
    refuseIf(balanceOf(this.state.lots) < points, 'insufficient_points');
    return take(this.state.lots, points, preferredMonth);
  }

  grantOrSpend(id: number, amount: number) {
    refuseIf(amount < 0 && this.state.blocked, 'member_blocked');
    this.state.requests.set(
      id,
      amount < 0 ? { left: -amount, taken: this.pay(-amount) } : { left: amount, lot: this.earn(amount) },
    );
    return {};
  }

  refund(id: number, amount?: number) {
    const original = this.state.requests.get(id);
    refuseIf(original.left === 0 || amount > original.left, 'refund_exceeds_entry');
    if (original.taken) {
      putBack(original.taken, amount ?? original.left);
      original.left -= amount ?? original.left;
      this.wait(0);
    } else {
      const points = amount ?? Math.min(original.left, balanceOf(this.state.lots));
      refuseIf(points === 0 || original.lot.through < monthNumber(this.bookingDay), 'insufficient_points');
      this.pay(points, original.lot.through);
      original.left -= points;
    }
    return {};
  }

  merge(guest: NaiveMember) {
    const [state, other] = [this.state, guest.state];
    refuseIf(state.blocked || other.blocked, 'member_blocked');
    const had = [...state.bonuses.keys(), ...state.bonusesMerged];
    const wasPaid = (day) => state.days.get(day) === 'checked' || (this.counts(day) && state.dailyLots.has(day));
    const twice = [
      ...[...other.daily].filter(([day]) => wasPaid(day)),
      ...[...other.bonuses].filter(([name]) => had.includes(name)),
    ];
    guest.pay(
      Math.min(
        twice.reduce((sum, [, points]) => sum + points, 0),
        balanceOf(other.lots),
      ),
    );
    state.lots.push(...other.lots);
    state.bonusesMerged.push(...other.bonuses.keys(), ...other.bonusesMerged);

    const [ownDays, guestDays] = [this.counted(), guest.counted()];
    if (ownDays.length === 0 && state.zone === null) {
      for (const field of ['zone', 'zonesAtChanges', 'movedAt', 'excusedMoveAt', 'ended']) state[field] = other[field];
    }
    const frozen = [state, other].flatMap(({ days }) => [...days].filter(([, mark]) => mark === 'frozen'));
    const rank = (mark) => [undefined, 'frozen', 'made_up', 'checked'].indexOf(mark);
    for (const [day, mark] of other.days) if (rank(mark) > rank(state.days.get(day))) state.days.set(day, mark);
    for (const [day] of frozen) if (day > state.ended && !this.counts(day)) state.days.delete(day);
    while (this.counts(state.ended + 1)) state.ended++;
    const thawed = frozen.filter(([day]) => state.days.get(day) !== 'frozen').length;
    state.freezes = Math.max(
      state.freezes,
      Math.min(state.freezes + other.freezes + thawed, this.settings.freezes.max),
    );
    state.cards += other.cards;
    state.madeUpIn.push(...other.madeUpIn);
    state.excuses.push(...other.excuses.map(({ from, to }) => ({ from, to })));
    if (state.undoneAt <= this.runs().at(-1).length) state.undoneAt = 0;
    for (const day of guestDays.filter((day) => !ownDays.includes(day))) state.paid.set(day, { points: 0, items: [] });
    if (guestDays.at(-1) > (ownDays.at(-1) ?? 0))
      state.guestsLast = { day: guestDays.at(-1), points: guest.paidOn(guestDays.at(-1)).points, items: [] };

    state.bestPaid = Math.max(state.bestPaid, other.bestPaid);
    for (const [month, most] of other.mostDaysIn)
      state.mostDaysIn.set(month, Math.max(state.mostDaysIn.get(month) ?? 0, most));
    this.payBonuses(new Set(this.counted().map(monthText)));
    const days = state.days;
    state.days = new Map(
      [...days].filter(([day, mark]) => mark === 'frozen' || (ownDays.includes(day) && guestDays.includes(day))),
    );
    const shared = this.passes(this.runs().map((run) => run.length));
    state.days = days;
    for (const [item, passes] of shared) {
      state.passesCovered.set(
        item,
        (state.passesCovered.get(item) ?? 0) + (other.passesCovered.get(item) ?? 0) - passes,
      );
    }
    this.giveItems();
    guest.forget();
    return {};
  }

  setBlocked(blocked: boolean) {
    this.state.blocked = blocked;
    return {};
  }

  addFreeze(free: boolean) {
    refuseIf(!free && this.state.blocked, 'member_blocked');
    refuseIf(!free && this.today > this.lastDay, 'program_closed');
    refuseIf(this.state.freezes++ >= this.settings.freezes.max, 'freeze_limit');
    this.pay(free ? 0 : this.settings.freezes.price);
    return {};
  }

  addCards(count: number) {
    this.state.cards += count;
    return {};
  }

  makeUp(day: number, payWith: string, free: boolean) {
    const { windowDays, maxPerMonth, price, paysDaily } = this.settings.makeUp;
    refuseIf(!free && this.state.blocked, 'member_blocked');
    refuseIf(day > this.lastDay, 'program_closed');
    refuseIf(this.stateOn(day) !== 'missed', 'day_not_missed');
    if (!free) {
      refuseIf(day < this.today - windowDays, 'too_late');
      const month = [monthText(this.today), ...this.state.madeUpIn].sort().at(-1);
      refuseIf(this.state.madeUpIn.filter((other) => other === month).length >= maxPerMonth, 'make_up_limit');
      this.state.madeUpIn.push(month);
      if (payWith === 'card') refuseIf(this.state.cards-- === 0, 'no_card');
      if (payWith === 'points') this.pay(price);
    }
    this.count(day, 'made_up', paysDaily ? 1 : null);
    return {};
  }

  undo() {
    const { state, today } = this;
    if (!this.counts(today)) return {};
    const { through } = state.dailyLots.get(today) ?? {};
    if (!(through < monthNumber(this.bookingDay))) {
      this.pay(state.lastDaily.get(today) ?? 0, through);
      state.daily.set(today, (state.daily.get(today) ?? 0) - (state.lastDaily.get(today) ?? 0));
    }
    state.lastDaily.delete(today);
    state.guestsLast = undefined;
    this.withoutItems(() => {
      state.undoneAt = Math.max(state.undoneAt, this.runs().at(-1).length);
      state.days.delete(today);
      state.undone.add(today);
      if (state.days.get(today + 1) !== 'frozen') state.ended = Math.min(state.ended, today - 1);
    });
    return {};
  }

  excuse(id: string, from: number, to: number, isForAll = false) {
    (isForAll ? this.excusesForAll : this.state.excuses).push({ id, from, to });
    return this.countAgain();
  }

  withdrawExcuse(id: string) {
    this.state.excuses = this.state.excuses.filter((excuse) => excuse.id !== id);
    this.excusesForAll = this.excusesForAll.filter((excuse) => excuse.id !== id);
    return this.countAgain();
  }

  private countAgain() {
    const { state } = this;
    for (const [day, mark] of state.days) {
      if (mark === 'frozen' && this.isExcused(day) && state.days.delete(day)) state.freezes++;
    }
    if (state.undoneAt <= this.runs().at(-1).length) state.undoneAt = 0;
    this.giveItems();
    return {};
  }

  view() {
    const counted = this.counted();
    const runs = this.runs();
    const { zone, lots, freezes, cards } = this.state;
    const current = runs.at(-1).length;
    return {
      timeZone: zone ?? this.settings.timeZone,
      today: dayText(this.today),
      checkedInToday: this.isDone(),
      nextDayAt: new Date(this.calendar.endOf(this.today, zone)).toISOString(),
      firstDay: counted.length > 0 ? dayText(counted[0]) : null,
      streak: { current, longest: this.longest(), expiresAt: current > 0 ? this.expiresAt() : null },
      totalDays: counted.length,
      monthDays: this.countIn(monthText(this.today)),
      freezes,
      makeUpCards: cards,
      blocked: this.state.blocked,
      points: balanceOf(lots),
      expiring: nextExpiry(lots),
    };
  }

  stateOn(day: number) {
    if (this.state.days.has(day)) return this.state.days.get(day);
    if (day >= this.today) return 'open';
    const isAfterEnd = day > this.lastDay && day > this.state.ended;
    return day > this.counted()[0] && (isAfterEnd || this.isExcused(day)) ? 'excused' : 'missed';
  }

  private count(day: number, mark: string, multiplier: number | null) {
    const { state } = this;
    const { freezes } = this.settings;
    const [runsBefore, reached] = [this.runs(), this.reaches()];
    const isEveryday = day === state.ended + 1 && !(day < this.counted().at(-1));
    if (runsBefore.at(-1).length === 0 && day > state.ended + 1) state.ended = day;
    if (state.days.get(day) === 'frozen') state.freezes++;
    state.days.set(day, mark);

    const run = this.runs().find((days) => days.includes(day));
    const streak = run.indexOf(day) + 1;
    if (state.undone.has(day) && !isEveryday) {
      // What the day had earned before its undo is not earned again.
      const [passes, index] = [this.passes(reached), runsBefore.findIndex((days) => days.at(-1) === run[streak - 2])];
      if (index >= 0) reached[index] = Math.max(reached[index], streak);
      else if (streak === 1) reached.push(1);
      this.cover(passes, this.passes(reached));
    }
    const { points: base } = this.cycleEntry(streak);
    const daily =
      multiplier === null ? 0 : Number((BigInt(base) * BigInt(multiplier.toFixed(2).replace('.', ''))) / 100n);
    const bonuses = this.payBonuses([monthText(day)]);
    const points = bonuses.reduce((sum, bonus) => sum + bonus.points, daily);

    if (state.undoneAt <= this.runs().at(-1).length) state.undoneAt = 0;
    const freezeSteps = (reaches) =>
      reaches.reduce((sum, n) => sum + Math.floor(n / (freezes.earnEvery ?? Infinity)), 0);
    if (freezeSteps(this.reaches()) > freezeSteps(reached) && state.freezes < freezes.max) state.freezes++;
    const bonusItems = bonuses.flatMap(({ item }) => item ?? []);
    const paid = { points, items: [...this.giveItems(), ...bonusItems].sort() };
    if (multiplier !== null) state.dailyLots.set(day, this.earn(daily));
    state.daily.set(day, (state.daily.get(day) ?? 0) + daily);
    state.lastDaily.set(day, daily);
    state.paid.set(day, paid);
    return paid;
  }

  private paidOn(day: number) {
    const { day: guestsDay, ...paid } = this.state.guestsLast ?? {};
    return day === guestsDay && day === this.counted().at(-1) ? paid : this.state.paid.get(day);
  }

  private payBonuses(months: Iterable<string>) {
    const { state } = this;
    const { milestones, monthly } = this.settings.rewards;
    const due = milestones
      .filter(({ streak }) => streak > state.bestPaid && streak <= this.longest())
      .map((bonus) => ({ ...bonus, name: `streak ${bonus.streak}` }));
    state.bestPaid = Math.max(state.bestPaid, this.longest());
    for (const month of months) {
      const [most, count] = [state.mostDaysIn.get(month) ?? 0, this.countIn(month)];
      const reached = monthly.filter(({ days }) => days > most && days <= count);
      due.push(...reached.map((bonus) => ({ ...bonus, name: `${month} ${bonus.days}` })));
      state.mostDaysIn.set(month, Math.max(most, count));
    }
    for (const { name, points, item } of due) {
      this.earn(points);
      state.bonuses.set(name, points);
      if (item) state.items.push(item);
    }
    return due;
  }

  private cycleEntry(streak: number) {
    const { cycle, afterCycle } = this.settings.rewards;
    return cycle[afterCycle === 'hold' ? Math.min(streak, cycle.length) - 1 : (streak - 1) % cycle.length];
  }

  /** How often each item's place is passed when streaks of these lengths are walked day by day. */
  private passes(reaches = this.reaches()) {
    const passes = new Map(this.settings.rewards.cycle.flatMap(({ item }) => (item ? [[item, 0]] : [])));
    for (const reach of reaches) {
      for (let streak = 1; streak <= reach; streak++) {
        const { item } = this.cycleEntry(streak);
        if (item) passes.set(item, passes.get(item) + 1);
      }
    }
    return passes;
  }

  private giveItems() {
    const { items, passesCovered } = this.state;
    const given = [];
    for (const [item, passes] of this.passes()) {
      const covered = passesCovered.get(item) ?? 0;
      for (let pass = covered; pass < passes; pass++) given.push(item);
      passesCovered.set(item, Math.max(covered, passes));
    }
    items.push(...given);
    return given;
  }

  /** Makes a change that neither earns items nor counts against those to come. */
  private withoutItems(change: () => unknown) {
    const before = this.passes();
    change();
    this.cover(before, this.passes());
  }

  private cover(before, after) {
    const { passesCovered } = this.state;
    for (const [item, passes] of after)
      passesCovered.set(item, (passesCovered.get(item) ?? 0) + passes - before.get(item));
  }

  private endDays() {
    const { state } = this;
    this.endedForStrangers = Math.max(this.endedForStrangers, Math.min(this.bookingDay - 1, this.lastDay));
    while (state.ended < Math.min(this.today - 1, this.lastDay)) {
      this.withoutItems(() => {
        const day = state.ended + 1;
        if (!state.days.has(day) && !this.isExcused(day) && this.runs().at(-1).length > 0) {
          if (state.freezes === 0) state.undoneAt = 0;
          else state.days.set(day, 'frozen');
          state.freezes = Math.max(0, state.freezes - 1);
        }
        state.ended = day;
        if (this.runs().at(-1).length === 0) state.undoneAt = 0;
      });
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

  private reaches() {
    const lengths = this.runs().map((run) => run.length);
    return [...lengths.slice(0, -1), Math.max(lengths.at(-1), this.state.undoneAt)];
  }

  private expiresAt() {
    let left = this.state.freezes;
    for (let day = this.state.ended + 1; ; day++) {
      if (!this.counts(day) && !this.isExcused(day) && left-- === 0) {
        return day > this.lastDay ? null : new Date(this.calendar.endOf(day, this.state.zone)).toISOString();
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
    const { zonesAtChanges, zone, excuses } = this.state;
    const zoneAt = (index) => (index < zonesAtChanges.length ? zonesAtChanges[index] : zone);
    return (
      this.calendar.isOff(day, zoneAt) ||
      [...excuses, ...this.excusesForAll].some(({ from, to }) => from <= day && day <= to)
    );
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
