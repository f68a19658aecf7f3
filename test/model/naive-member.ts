import { dayText, monthText } from './naive-calendar';
import { balanceOf, changeExpiry, expire, monthNumber, nextExpiry, putBack, take } from './naive-points';
import { NaiveRewards } from './naive-rewards';

export class Refused extends Error {}

function refuseIf(condition: boolean, code: string) {
  if (condition) throw new Refused(code);
}

const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);

/** The rule book over plain lists. It shares no code with the service. */
export class NaiveMember extends NaiveRewards {
  override forget() {
    super.forget();
    Object.assign(this.state, {
      requests: new Map(),
      bonusesMerged: [],
      madeUpIn: [],
      blocked: false,
      remindAt: undefined,
    });
  }

  /** The items that the member has been given. */
  get items() {
    return this.state.items.toSorted();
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
    this.settings = settings;
    this.countAgain(() => this.calendar.change(settings, this.now));
    expire(this.state.lots, this.bookingDay);
    if (isNewRule) changeExpiry(this.state.lots, this.bookingDay, settings.points.expire);
    this.endDays();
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
    if (repeated !== undefined)
      return { status: 'already_checked_in', day: dayText(repeated), ...this.paidOn(repeated) };
    return { status: 'checked_in', day: dayText(day), ...this.count(day, 'checked', multiplier) };
  }

  private paidOn(day: number) {
    const { day: guestsDay, ...paid } = this.state.guestsLast ?? {};
    return day === guestsDay && day === this.counted().at(-1) ? paid : this.state.paid.get(day);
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

  set(fields: object) {
    Object.assign(this.state, fields);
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
    return this.set({ cards: this.state.cards + count });
  }

  private get quotaMonth() {
    return [monthText(this.today), ...this.state.madeUpIn].sort().at(-1);
  }

  private get makeUpsLeft() {
    return Math.max(
      0,
      this.settings.makeUp.maxPerMonth - this.state.madeUpIn.filter((month) => month === this.quotaMonth).length,
    );
  }

  makeUp(days: number[], payWith: string, free: boolean, shown?: number) {
    const { windowDays, price, paysDaily } = this.settings.makeUp;
    refuseIf(!free && this.state.blocked, 'member_blocked');
    for (const day of days) {
      refuseIf(day > this.lastDay, 'program_closed');
      refuseIf(this.stateOn(day) !== 'missed', 'day_not_missed');
      refuseIf(!free && day < this.today - windowDays, 'too_late');
    }
    refuseIf(!free && days.length > this.makeUpsLeft, 'make_up_limit');
    refuseIf(shown !== undefined && shown !== price * days.length, 'price_changed');
    if (!free) {
      this.state.madeUpIn.push(...days.map(() => this.quotaMonth));
      if (payWith === 'card') refuseIf((this.state.cards -= days.length) < 0, 'no_card');
      if (payWith === 'points') this.pay(price * days.length);
    }
    for (const day of days) this.count(day, 'made_up', paysDaily ? 1 : null);
    return {};
  }

  repair(payWith: string, free: boolean, shown?: number) {
    refuseIf(this.daysToRepair().length === 0, 'nothing_to_repair');
    return this.makeUp(this.daysToRepair(), payWith, free, shown);
  }

  undo() {
    const { state, today } = this;
    if (!this.counts(today)) return {};
    const [{ through } = {}, daily] = [state.dailyLots.get(today), state.lastDaily.get(today) ?? 0];
    if (!(through < monthNumber(this.bookingDay))) {
      this.pay(daily, through);
      state.daily.set(today, (state.daily.get(today) ?? 0) - daily);
    }
    state.lastDaily.delete(today);
    state.guestsLast = undefined;
    state.undoneAt = Math.max(state.undoneAt, this.streak);
    state.days.delete(today);
    state.undone.add(today);
    if (state.days.get(today + 1) !== 'frozen') state.ended = Math.min(state.ended, today - 1);
    this.refreeze([]);
    return {};
  }

  excuse(id: string, from: number, to: number, isForAll: boolean) {
    return this.countAgain(() => (isForAll ? this.excusesForAll : this.state.excuses).push({ id, from, to }));
  }

  withdrawExcuse(id: string) {
    return this.countAgain(() => {
      this.state.excuses = this.state.excuses.filter((excuse) => excuse.id !== id);
      this.excusesForAll = this.excusesForAll.filter((excuse) => excuse.id !== id);
    });
  }

  private countAgain(change: () => unknown) {
    const streaks = () =>
      this.runs()
        .slice(0, -1)
        .filter((run) => run.length > 0).length;
    const [before, count] = [this.passes(), streaks()];
    change();
    this.refreeze(this.frozen());
    this.owe(before, this.passes(), streaks() > count);
    this.payOwed(false);
    return {};
  }

  merge(guest: NaiveMember) {
    const [state, other] = [this.state, guest.state];
    refuseIf(state.blocked || other.blocked, 'member_blocked');
    const [ownDays, guestDays] = [this.counted(), guest.counted()];
    const [ownPasses, guestPasses] = [this.passes(), guest.passes()];
    const wasPaid = (day) => state.days.get(day) === 'checked' || (this.counts(day) && state.dailyLots.has(day));
    const twice = [...other.daily].flatMap(([day, points]) => (wasPaid(day) ? points : []));

    this.joinDays(guest);
    for (const [name, count] of other.most) state.most.set(name, Math.max(state.most.get(name) ?? 0, count));
    const goesByStreak = (name) => name.startsWith('bonus streak');
    const addsUp = (name) => name.startsWith('cycle') || goesByStreak(name);
    const before = [...[...ownPasses, ...guestPasses].filter(addsUp), ...this.passes().filter((name) => !addsUp(name))];
    this.noteCounts(this.counted());
    const after = this.passes();

    const had = [...state.bonuses.map(({ name }) => name), ...state.bonusesMerged];
    const times = (names, name) => names.filter((other) => other === name).length;
    for (const name of new Set(other.bonuses.map((bonus) => bonus.name))) {
      const surplus = goesByStreak(name)
        ? Math.min(times(ownPasses, name), times(before, name) - times(after, name))
        : times(had, name);
      const paid = other.bonuses.filter((bonus) => bonus.name === name).reverse();
      twice.push(...paid.slice(0, Math.max(surplus, 0)).map(({ points }) => points));
    }
    guest.pay(Math.min(sum(twice), balanceOf(other.lots)));
    state.lots.push(...other.lots);
    state.bonusesMerged.push(...other.bonuses.map(({ name }) => name), ...other.bonusesMerged);

    for (const day of guestDays.filter((day) => !ownDays.includes(day))) state.paid.set(day, { points: 0, items: [] });
    const last = guestDays.at(-1);
    if (last > (ownDays.at(-1) ?? 0)) state.guestsLast = { day: last, points: guest.paidOn(last).points, items: [] };
    for (const [name, count] of other.owed) state.owed.set(name, (state.owed.get(name) ?? 0) + count);
    this.owe(before, [...after, ...this.cyclePassesOn(ownDays.filter((day) => guestDays.includes(day)))]);
    this.payOwed(false);
    guest.forget();
    return {};
  }

  private joinDays(guest: NaiveMember) {
    const [state, other] = [this.state, guest.state];
    if (this.counted().length === 0 && state.zone === null) {
      for (const field of ['zone', 'zonesAtChanges', 'movedAt', 'excusedMoveAt', 'ended']) state[field] = other[field];
    }
    const [frozen, held] = [[...this.frozen(), ...guest.frozen()], state.freezes];
    const ended = frozen.filter((day) => this.around(day).at(-1) <= state.ended);
    for (const day of this.frozen()) state.days.delete(day);
    for (const day of guest.counted()) if (state.days.get(day) !== 'checked') state.days.set(day, other.days.get(day));
    state.excuses.push(...other.excuses.map(({ from, to }) => ({ from, to })));
    while (this.isDaily && this.counts(state.ended + 1)) state.ended++;
    this.refreeze(ended);
    state.freezes = Math.max(
      held,
      Math.min(state.freezes + other.freezes + frozen.length - ended.length, this.settings.freezes.max),
    );
    state.cards += other.cards;
    state.madeUpIn.push(...other.madeUpIn);
    if (state.remindAt === undefined) state.remindAt = other.remindAt;
  }

  /** What the cycle would have given if only these days counted. */
  private cyclePassesOn(days: number[]) {
    const whole = this.state;
    const kept = [...whole.days].filter(([day, mark]) => mark === 'frozen' || days.includes(day));
    this.state = { ...whole, days: new Map(kept), most: new Map(), undoneAt: 0 };
    this.noteCounts(days);
    const passes = this.passes().filter((name) => name.startsWith('cycle'));
    this.state = whole;
    return passes;
  }

  view() {
    const { today, streak: current } = this;
    const [counted, period] = [this.counted(), this.around(today)];
    const { zone, lots, freezes, cards, blocked, remindAt = '20:00' } = this.state;
    const { days, period: by } = this.settings.streakBy;
    return {
      timeZone: zone ?? this.settings.timeZone,
      today: dayText(today),
      checkedInToday: this.isDone(),
      nextDayAt: new Date(this.calendar.endOf(today, zone)).toISOString(),
      firstDay: counted.length > 0 ? dayText(counted[0]) : null,
      streak: { current, longest: this.longest(), expiresAt: current > 0 ? this.expiresAt() : null },
      goal: this.isDaily
        ? null
        : { from: dayText(period[0]), to: dayText(period.at(-1)), days, done: this.countAround(today, by) },
      totalDays: counted.length,
      monthDays: this.countAround(today, 'month'),
      ...{ freezes, makeUpCards: cards, makeUpsLeft: this.makeUpsLeft, remindAt, blocked },
      points: balanceOf(lots),
      expiring: nextExpiry(lots),
    };
  }
}
