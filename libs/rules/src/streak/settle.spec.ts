import { parseMonth } from '../calendar/days';
import { checkIn } from '../check-in';
import { forgetBefore } from '../history';
import { NEW_MEMBER } from '../member';
import { settleAt } from './settle';

const rules = {
  ...{ timeZone: 'America/Los_Angeles', dayStartMinute: 0, restDays: [], startsOn: null, endsOn: null },
  ...{ userTimeZones: true, lateDays: 7, cycle: [{ points: 1 }], afterCycle: 'hold', cycleBy: 'streak' },
  ...{ newcomer: [], steps: [], boosts: [], streakBy: { period: 'day', days: 1 } },
  ...{ edition: 0, former: null, excuses: [], expire: null },
  freezes: { max: 2, earnEvery: null },
};

test('a day that was checked ahead of its zone still counts once its month is archived', () => {
  const at = (instant) => ({ rules, userId: 'a', now: Date.parse(instant) });
  let { member } = checkIn({ ...NEW_MEMBER, freezes: 2 }, {}, at('2026-01-29T20:00:00Z'));
  const inTokyo = { at: Date.parse('2026-01-30T19:00:00Z'), timeZone: 'Asia/Tokyo' };
  ({ member } = checkIn(member, inTokyo, at('2026-01-30T20:00:00Z')));
  ({ member } = settleAt(member, Date.parse('2026-01-31T20:00:00Z'), rules));

  const archived = forgetBefore(member, parseMonth('2026-02'), rules);
  expect(settleAt(archived, Date.parse('2026-02-01T20:00:00Z'), rules).member).toMatchObject({ streak: 2, freezes: 1 });
});
