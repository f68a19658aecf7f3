import { dayText, weekdayName } from './naive-calendar';
import { NaiveDays } from './naive-days';
import { balanceOf, lastMonth } from './naive-points';

const goodsOf = ({ item, freezes, makeUpCards }) =>
  item || freezes || makeUpCards ? [item, freezes, makeUpCards].join() : null;

/** Rewards by walking every counter from 1, before and after each change. */
export class NaiveRewards extends NaiveDays {
  /** How often each item was given to anybody. */
  given = new Map();

  override forget() {
    super.forget();
    Object.assign(this.state, {
      ...{ lots: [], items: [], cards: 0, bonuses: [], owed: new Map(), undone: new Set() },
      // The highest that each count has been, such as "week 20514".
      most: new Map(),
      ...{ paid: new Map(), daily: new Map(), lastDaily: new Map(), dailyLots: new Map() },
    });
  }

  protected earn(points: number) {
    const lot = { points, through: lastMonth(this.bookingDay, this.settings.points.expire) };
    this.state.lots.push(lot);
    return lot;
  }

  protected reaches() {
    const lengths = this.runs().map((run) => run.length);
    return [...lengths.slice(0, -1), Math.max(lengths.at(-1), this.state.undoneAt)];
  }

  protected noteCounts(days: number[]) {
    const { most } = this.state;
    const note = (name, count) => most.set(name, Math.max(most.get(name) ?? 0, count));
    note('best', this.longest());
    note('total', this.counted().length);
    for (const day of days) {
      for (const period of ['week', 'month'])
        note(`${period} ${this.around(day, period)[0]}`, this.countAround(day, period));
    }
  }

  /** The name of each prize that the history has passed, once for each time. */
  protected passes(reaches = this.reaches(), most = this.state.most) {
    const { cycleBy, newcomer, milestones, weekly, monthly } = this.settings.rewards;
    const names = [];
    for (const [scope, reach] of [...reaches.map((length) => ['streak', length]), ...most]) {
      const [counter, first] = scope.split(' ');
      for (let count = 1; count <= reach; count++) {
        if (counter === cycleBy) names.push(this.nameOf('cycle', this.cyclePlace(count)));
        if (counter === 'total' && count <= newcomer.length) names.push(this.nameOf('newcomer', count - 1));
        for (const { streak, total, repeat = 'once' } of milestones) {
          const [own, number] = total ? ['total', total] : [repeat === 'once' ? 'best' : 'streak', streak];
          const isReached = repeat === 'every' ? count % number === 0 : count === number;
          if (own === counter && isReached)
            names.push(`bonus ${counter} ${number} ${repeat}${total ? ` ${count}` : ''}`);
        }
        for (const { days } of { week: weekly, month: monthly }[counter] ?? []) {
          if (count === (days === 'all' ? this.around(+first, 'month').length : days))
            names.push(`bonus ${counter} ${days} ${first}`);
        }
      }
    }
    return names.filter(Boolean);
  }

  private cyclePlace(count: number) {
    const { cycle, afterCycle } = this.settings.rewards;
    return afterCycle === 'hold' ? Math.min(count, cycle.length) - 1 : (count - 1) % cycle.length;
  }

  private nameOf(list: string, place: number) {
    const entries = this.settings.rewards[list];
    if (entries[place].oneOf) return `${list} ${place}`;
    const goods = goodsOf(entries[place]);
    return goods && `${list} ${list === 'cycle' ? entries.findIndex((entry) => goodsOf(entry) === goods) : place}`;
  }

  protected prizeNamed(name: string) {
    const { rewards } = this.settings;
    const [list, counter, number, repeat] = name.split(' ');
    if (list !== 'bonus') return rewards[list][counter];
    if (counter === 'week' || counter === 'month')
      return rewards[`${counter}ly`].find(({ days }) => String(days) === number);
    return rewards.milestones.find(
      (bonus) => bonus[counter === 'total' ? 'total' : 'streak'] === +number && (bonus.repeat ?? 'once') === repeat,
    );
  }

  /** Notes what is owed, or has been given ahead, now that the history passes `after` instead of `before`. */
  protected owe(before: string[], after: string[], isCut = false) {
    const { owed } = this.state;
    const times = (names, name) => names.filter((other) => other === name).length;
    for (const name of new Set([...before, ...after])) {
      let more = times(after, name) - times(before, name);
      if (name.startsWith('bonus streak')) more = isCut ? Math.min(more, 0) : Math.max(more, 0);
      if (name.startsWith('cycle') && this.counted().length <= this.settings.rewards.newcomer.length) more = 0;
      owed.set(name, (owed.get(name) ?? 0) + more);
    }
  }

  private isInStock(item?: string) {
    return (this.given.get(item) ?? 0) < (this.settings.items[item]?.stock ?? Infinity);
  }

  /** The generator's draws are all but certain to pick their first choice that is in stock. */
  private choice(entry) {
    return entry.oneOf?.find(({ item }) => this.isInStock(item)) ?? entry;
  }

  private give({ item, freezes = 0, makeUpCards = 0 }) {
    const { state } = this;
    state.freezes = Math.max(state.freezes, Math.min(state.freezes + freezes, this.settings.freezes.max));
    state.cards += makeUpCards;
    if (!item || !this.isInStock(item)) return;
    state.items.push(item);
    this.given.set(item, (this.given.get(item) ?? 0) + 1);
  }

  protected payOwed(withDraws: boolean) {
    const { owed, bonuses } = this.state;
    const order = (name) => ['newcomer', 'cycle', 'bonus'].indexOf(name.split(' ')[0]);
    for (const name of [...owed.keys()].sort((a, b) => order(a) - order(b))) {
      const prize = this.prizeNamed(name);
      if (!prize) owed.delete(name);
      for (; owed.get(name) > 0 && (withDraws || !prize.oneOf); owed.set(name, owed.get(name) - 1)) {
        this.give(this.choice(prize));
        if (name.startsWith('bonus')) bonuses.push({ name, points: this.earn(prize.points).points });
      }
    }
  }

  protected count(day: number, mark: string, multiplier: number | null) {
    const { state } = this;
    const { rewards, freezes } = this.settings;
    const [runsBefore, reached, most] = [this.runs(), this.reaches(), new Map(state.most)];
    const [pointsBefore, itemsBefore, frozen] = [balanceOf(state.lots), state.items.length, this.frozen()];
    const isEveryday = day === state.ended + 1 && !(day < this.counted().at(-1));
    if (this.streak === 0 && day > state.ended + 1) state.ended = this.isDaily ? day : day - 1;
    state.days.set(day, mark);
    this.refreeze(isEveryday ? [] : frozen);

    const [own] = this.around(day);
    const run = this.runs().find((periods) => periods.includes(own)) ?? [];
    const streak = run.indexOf(own) + 1;
    if (state.undone.has(day) && !isEveryday && this.runs().flat().length > runsBefore.flat().length) {
      // What the day had earned before its undo is not earned again.
      const index = runsBefore.findIndex((periods) => periods.at(-1) === run[streak - 2]);
      if (index >= 0) reached[index] = Math.max(reached[index], streak);
      else if (streak === 1) reached.push(1);
    }
    this.noteCounts([day]);
    this.owe(this.passes(reached, most), this.passes());

    if (multiplier !== null) {
      const total = this.counted().length;
      const count = rewards.cycleBy === 'streak' ? streak : this.countAround(day, rewards.cycleBy);
      if (total <= rewards.newcomer.length) this.payDaily(day, 'newcomer', total - 1, multiplier);
      else this.payDaily(day, 'cycle', this.cyclePlace(count), multiplier);
    }
    this.payOwed(true);
    const freezeSteps = (reaches) =>
      reaches.reduce((sum, n) => sum + Math.floor(n / (freezes.earnEvery ?? Infinity)), 0);
    if (freezeSteps(this.reaches()) > freezeSteps(reached)) this.give({ freezes: 1 });

    state.paid.set(day, { points: balanceOf(state.lots) - pointsBefore, items: state.items.slice(itemsBefore).sort() });
    return state.paid.get(day);
  }

  private payDaily(day: number, list: string, place: number, multiplier: number) {
    const { state } = this;
    const { rewards } = this.settings;
    const covering = rewards.boosts.filter(
      ({ from = '0', to = '9', weekdays }) =>
        from <= dayText(day) && dayText(day) <= to && (weekdays?.includes(weekdayName(day)) ?? true),
    );
    const factors = [multiplier, Math.max(1, ...covering.map((boost) => boost.multiplier))];
    const [prize, name] = [this.choice(rewards[list][place]), this.nameOf(list, place)];
    const exact = factors.reduce(
      (product, factor) => product * BigInt(factor.toFixed(2).replace('.', '')),
      BigInt(prize.points),
    );
    const points = Number(exact / 10_000n);
    state.dailyLots.set(day, this.earn(points));
    state.daily.set(day, (state.daily.get(day) ?? 0) + points);
    state.lastDaily.set(day, points);
    if (!(state.owed.get(name) > 0)) return;
    state.owed.set(name, state.owed.get(name) - 1);
    this.give(prize);
  }
}
