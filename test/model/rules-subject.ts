import { endEdition, historyAfter, minuteOf, ProgramSettings, toRuleBook } from '@daymark/program';
import * as rules from '@daymark/rules';
import { showMemberAt } from '@daymark/views';
import { decodeRecord, encodeRecord } from '../../libs/member-store/src/codec/record';
import { summaryOf } from './play';

/** A record keeps the undos of one day together. */
const byFirstUndo =
  ({ undone }) =>
  (a, b) =>
    undone.indexOf(a) - undone.indexOf(b);

const purchaseOf = ({ payWith, free, price }) => ({ payWith: free ? 'free' : payWith, price });

let lastId = 0;

/** The rules alone, over a member who goes through a record after each change. */
class RulesUser {
  member = rules.NEW_MEMBER;
  entries = [];

  constructor(
    readonly userId: string,
    private readonly program: RulesProgram,
  ) {}

  private get on() {
    return { rules: this.program.rules, now: this.program.now, userId: this.userId };
  }

  private get today() {
    return rules.todayOf(this.member, this.on.now, this.on.rules);
  }

  private get settled() {
    return rules.settleAt(this.member, this.on.now, this.on.rules);
  }

  private readonly entriesOn = (day) => this.entries.filter((entry) => entry.day === day);

  private apply(rule, answer = (_outcome) => ({})) {
    try {
      const outcome = this.withStock(rule);
      this.member = decodeRecord(encodeRecord({ member: outcome.member, version: 1 })).member;
      expect(this.member).toEqual({
        ...outcome.member,
        stockLeft: null,
        undone: outcome.member.undone.toSorted(byFirstUndo(outcome.member)),
      });
      for (const { type, entry, day, daily } of outcome.facts) {
        if (type === 'entry') this.entries.push({ at: this.on.now, id: `e${++lastId}`, ...entry });
        if (entry?.item) this.program.count(entry.item);
        if (type === 'counted' && daily !== null)
          this.entries.push({ kind: 'daily', day, points: daily, at: this.on.now });
      }
      return answer(outcome);
    } catch (error) {
      if (error instanceof rules.Refusal) return { code: error.code };
      throw error;
    }
  }

  private withStock(rule) {
    const { member } = this;
    try {
      return rule();
    } catch (error) {
      if (!(error instanceof rules.NeedsStock)) throw error;
      this.member = { ...member, stockLeft: this.on.rules.stock };
      return rule();
    } finally {
      this.member = member;
    }
  }

  /** Where the record alone can decide a check-in, it must decide as the whole history does. */
  private checkInBothWays(request) {
    const outcome = rules.checkIn(this.member, request, this.on);
    const firstOpen = rules.lastClosedMonth(this.on.now, this.on.rules) + 1;
    const record = encodeRecord({ member: rules.forgetBefore(this.member, firstOpen, this.on.rules), version: 1 });
    try {
      const short = rules.checkIn(decodeRecord(record).member, request, this.on);
      expect([short.facts, showMemberAt(short.member, this.on)]).toEqual([
        outcome.facts,
        showMemberAt(outcome.member, this.on),
      ]);
    } catch (error) {
      if (!(error instanceof rules.NeedsHistory)) throw error;
    }
    return outcome;
  }

  private onSettled(rule, answer?) {
    return this.apply(() => rules.andThen(this.settled, rule), answer);
  }

  checkIn(request) {
    return this.apply(
      () => this.checkInBothWays(request),
      ({ status, day, reward }) => ({
        status,
        day: rules.formatDay(day),
        ...summaryOf(reward ?? rules.rewardIn(this.entriesOn(day))),
      }),
    );
  }

  makeUp = (day, payment) => this.onSettled((member) => rules.makeUp(member, [day], purchaseOf(payment), this.on));
  repair = (payment) => this.onSettled((member) => rules.repair(member, purchaseOf(payment), this.on));
  reminder = (at) =>
    this.onSettled((member) => rules.setReminder(member, at === null ? 'none' : at ? minuteOf(at) : 'program'));
  strip = () => rules.stripOf(this.settled.member, this.today, 1, this.on.rules);
  excuse = (from, to) =>
    this.onSettled(
      (member) => rules.excuse(member, { from, to }, 'ill', this.on),
      () => ({ id: `x${++lastId}` }),
    );
  withdraw = (range) => this.onSettled((member) => rules.withdrawExcuse(member, range, this.on));
  freeze = (free) =>
    this.onSettled((member) =>
      rules.addFreeze(member, { payWith: free ? 'free' : 'points' }, this.today, this.on.rules),
    );
  points = (amount) =>
    this.onSettled(
      (member) => rules.changePoints(member, amount, 'shop', this.on),
      () => ({ id: this.entries.at(-1).id }),
    );
  block = () => this.onSettled((member) => rules.block(member, { reason: 'bot' }, this.today, this.on.now));
  unblock = () => this.onSettled((member) => rules.unblock(member, this.today));
  cards = (count) => this.onSettled((member) => rules.giveMakeUpCards(member, count, this.today));
  undo = (day) => this.onSettled((member) => rules.undo(member, day, this.entriesOn, this.on));
  move = (zone) => this.apply(() => rules.arrive(this.member, zone, this.on));
  ledger = () => this.entries;
  states = (days) => days.map((day) => rules.stateOn(this.settled.member, day, this.today, this.on.rules));

  refund(of, amount) {
    const original = this.entries.find(({ id }) => id === of);
    return this.onSettled((member) =>
      rules.refund(member, original, this.entries, { of, amount, reason: 'no' }, this.on),
    );
  }

  merge(from) {
    const guest = this.program.user(from);
    const party = (user) => ({ userId: user.userId, member: user.settled.member, entries: user.entries });
    const answer = this.onSettled(() => rules.merge(party(this), party(guest), this.on).account);
    if (!answer.code) [guest.member, guest.entries] = [rules.NEW_MEMBER, []];
    return answer;
  }

  view() {
    if (rules.needsRecount(this.member, this.on.rules)) this.apply(() => rules.adopt(this.member, this.on.rules));
    return showMemberAt(this.settled.member, this.on);
  }
}

export class RulesProgram {
  rules;
  private settings;
  private history = [];
  private excuses = [];
  private readonly given = new Map();
  private readonly users = new Map();

  constructor(
    settings,
    public now: number,
  ) {
    this.settings = ProgramSettings.parse(settings);
    this.publish();
  }

  user(userId: string) {
    return this.users.get(userId) ?? this.users.set(userId, new RulesUser(userId, this)).get(userId);
  }

  setClock(now: number) {
    this.now = now;
  }

  changeSettings(changed) {
    const next = ProgramSettings.parse(changed);
    [this.history, this.settings] = [historyAfter(this.history, this.settings, next, this.now), next];
    return this.publish();
  }

  excuse(from, to) {
    this.history = endEdition(this.history, this.settings, this.now);
    const id = `x${++lastId}`;
    this.excuses.push({ id, from, to, addedIn: this.history.length });
    return { ...this.publish(), id };
  }

  withdraw({ id }) {
    this.history = endEdition(this.history, this.settings, this.now);
    this.excuses.find((excuse) => excuse.id === id).withdrawnIn = this.history.length;
    return this.publish();
  }

  count(item: string) {
    this.given.set(item, (this.given.get(item) ?? 0) + 1);
    this.publish();
  }

  private publish() {
    this.rules = toRuleBook(this.settings, Buffer.alloc(32), {
      history: this.history,
      excuses: this.excuses,
      given: this.given,
    });
    return {};
  }
}
