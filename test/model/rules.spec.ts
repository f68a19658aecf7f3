import { historyAfter, ProgramSettings, toRuleBook } from '@daymark/program';
import * as rules from '@daymark/rules';
import { showMemberAt } from '@daymark/views';
import fc from 'fast-check';
import { decodeRecord, encodeRecord } from '../../libs/member-store/src/codec/record';
import * as any from './arbitraries';
import { play, summaryOf } from './play';

/** The rules alone, over a member who goes through a record after each change. */
function rulesFor(firstSettings, start: number) {
  let [member, settings, history] = [rules.NEW_MEMBER, ProgramSettings.parse(firstSettings), []];
  const ledger = [];
  const on = { rules: toRuleBook(settings, Buffer.alloc(32)), userId: 'a', now: start };
  const today = () => rules.todayOf(member, on.now, on.rules);
  const settled = () => rules.settleAt(member, on.now, on.rules).member;
  const entriesOn = (day) => ledger.filter((entry) => entry.day === day);

  function apply(rule, answer = (_outcome) => ({})) {
    try {
      const outcome = rule();
      member = decodeRecord(encodeRecord({ member: outcome.member, version: 1 })).member;
      expect(member).toEqual({
        ...outcome.member,
        undone: outcome.member.undone.toSorted(byFirstUndo(outcome.member)),
      });
      for (const { type, entry, day, daily } of outcome.facts) {
        if (type === 'entry') ledger.push(entry);
        if (type === 'counted' && daily !== null) ledger.push({ kind: 'daily', day, points: daily });
      }
      return answer(outcome);
    } catch (error) {
      if (error instanceof rules.Refusal) return { code: error.code };
      throw error;
    }
  }

  return {
    setClock: (now) => (on.now = now),
    changeSettings(changed) {
      const next = ProgramSettings.parse(changed);
      [history, settings] = [historyAfter(history, settings, next, on.now), next];
      on.rules = toRuleBook(settings, Buffer.alloc(32), history);
    },
    checkIn: (request) =>
      apply(
        () => rules.checkIn(member, request, on),
        ({ status, day, reward }) => ({
          status,
          day: rules.formatDay(day),
          ...summaryOf(reward ?? rules.rewardIn(entriesOn(day))),
        }),
      ),
    makeUp: (day, payWith, free) => apply(() => rules.makeUp(settled(), day, free ? 'free' : payWith, today(), on)),
    excuse: (_id, from, to) => apply(() => rules.excuse(settled(), { from, to }, 'ill', today(), on.rules)),
    withdraw: (_id, from, to) => apply(() => rules.withdrawExcuse(settled(), { from, to }, today(), on.rules)),
    freeze: (free) => apply(() => rules.addFreeze(settled(), free, today(), on.rules)),
    points: (amount) => apply(() => rules.changePoints(settled(), amount, 'shop', today())),
    block: () => apply(() => rules.block(settled(), { reason: 'bot' }, today(), on.now)),
    unblock: () => apply(() => rules.unblock(settled(), today())),
    cards: (count) => apply(() => rules.giveMakeUpCards(settled(), count, today())),
    undo: (day) => apply(() => rules.undo(settled(), day, today(), entriesOn, on.rules)),
    move: (zone) => apply(() => rules.arrive(member, zone, on)),
    view: () => showMemberAt(settled(), on),
    ledger: () => ledger,
    states: (days) => days.map((day) => rules.stateOn(settled(), day, today(), on.rules)),
  };
}

/** A record keeps the undos of one day together. */
const byFirstUndo =
  ({ undone }) =>
  (a, b) =>
    undone.indexOf(a) - undone.indexOf(b);

test('the rules agree with a list of days, across zones, clock changes and changes of settings', async () => {
  const property = fc.asyncProperty(any.settings, any.start, any.plan, async (settings, start, plan) => {
    await play(rulesFor(settings, start), settings, start, plan);
  });
  await fc.assert(property, {
    seed: Number(process.env.MODEL_SEED ?? 20_261_232),
    numRuns: 12 * Number(process.env.MODEL_RUNS ?? 25),
  });
});
