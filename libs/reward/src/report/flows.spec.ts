import { formatDay, NEW_MEMBER, parseDay } from '@daymark/rules';
import { FlowSums } from './flows';

const rules = { timeZone: 'Asia/Shanghai', dayStartMinute: 0, former: null, since: 0 };
const at = Date.parse('2027-01-01T16:00:00Z');

function totalsOf(entries, change = {}) {
  const sums = new FlowSums({ rules });
  const facts = entries.map((entry) => ({ type: 'entry', entry: { day: parseDay('2026-05-05'), ...entry } }));
  sums.addChange({ at, by: '', version: 1, before: { ...NEW_MEMBER, points: 100 }, facts, ...change });
  return sums.totals.map(({ day, flow, points }) => `${formatDay(day)} ${flow} ${points}`);
}

test.each([
  ['refund', 5, ['2027-01-02 refunded 5']],
  ['revoke', -5, ['2027-01-02 revoked 5']],
  ['expiry', -5, ['2027-01-02 expired 5']],
  ['merge', 5, []],
  ['merge', -5, []],
  ['freeze', 0, []],
])('%s of %d', (kind, points, expected) => {
  expect(totalsOf([{ kind, points }])).toEqual(expected);
});

test("an entry's own time wins over the change's", () => {
  expect(totalsOf([{ kind: 'expiry', points: -5, at: at - 1000 }])).toEqual(['2027-01-01 expired 5']);
});

test("an erasure takes what the change's entries have left", () => {
  const merged = [
    { kind: 'revoke', points: -30 },
    { kind: 'merge', points: -60 },
  ];
  expect(totalsOf(merged, { isErasure: true })).toEqual(['2027-01-02 revoked 30', '2027-01-02 erased 10']);
});
