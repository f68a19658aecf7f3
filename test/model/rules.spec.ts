import { decodeRecord, encodeRecord, showMemberAt } from '@daymark/member';
import { ProgramSettings, toRuleBook } from '@daymark/program';
import { checkIn, formatDay, NEW_MEMBER, Refusal, settleAt, stateOn, todayOf } from '@daymark/rules';
import fc from 'fast-check';
import * as any from './arbitraries';
import { NaiveMember } from './naive-member';

test('the rules agree with a list of days, across zones and clock changes', () => {
  const steps = fc.array(fc.tuple(any.waitMs, any.checkIn), { minLength: 10, maxLength: 45, size: 'max' });
  const property = fc.property(any.settings, any.start, steps, (settings, start, checkIns) => {
    const rules = toRuleBook(ProgramSettings.parse(settings), Buffer.alloc(32));
    const model = new NaiveMember(settings, start);
    let member = NEW_MEMBER;
    let now = start;
    const expectSameView = () =>
      expect(showMemberAt(settleAt(member, now, rules).member, { rules, userId: 'a', now })).toEqual({
        userId: 'a',
        ...model.view(),
      });

    for (const [waitMs, { agoMs, ...rest }] of checkIns) {
      now += waitMs;
      model.wait(waitMs);
      expectSameView();

      const request = { ...rest, at: agoMs === undefined ? undefined : now - agoMs };
      let answer;
      try {
        const outcome = checkIn(member, request, { rules, userId: 'a', now });
        answer = { status: outcome.status, day: formatDay(outcome.day), points: outcome.reward?.points };
        member = decodeRecord(encodeRecord({ member: outcome.member, version: 1 })).member;
        expect(member).toEqual(outcome.member);
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        answer = { code: error.code };
      }
      expect(answer).toEqual(model.attempt(() => model.checkIn(request)));
      expectSameView();
    }

    const today = todayOf(member, now, rules);
    const days = Array.from({ length: 70 }, (_, ago) => today + 2 - ago);
    const settled = settleAt(member, now, rules).member;
    expect(days.map((day) => stateOn(settled, day, today, rules))).toEqual(days.map((day) => model.stateOn(day)));
  });
  fc.assert(property, { seed: 20_261_231, numRuns: 300 });
});
