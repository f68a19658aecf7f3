import { parseDay, parseMonth } from './calendar/days';
import { withRecorded } from './calendar/month-bitmap';
import { forgetBefore } from './history';
import { NEW_MEMBER } from './member';

const calendar = { streakBy: { period: 'day', days: 1 } };
const [day, lastDay] = ['2026-04-10', '2026-04-20'].map(parseDay);
const months = withRecorded(withRecorded([], parseDay('2026-03-05'), 'frozen'), lastDay, 'checked');
const plain = { ...NEW_MEMBER, lastDay, settledThrough: lastDay, months };
const [april, may, june] = ['2026-04', '2026-05', '2026-06'].map(parseMonth);

test('a closed month of check-ins alone is forgotten at once', () => {
  expect(forgetBefore(plain, may, calendar)).toMatchObject({ heldFrom: may, months: [] });
});

test.each([
  ['a frozen day', { months: withRecorded(months, day, 'frozen') }],
  ['a made-up day', { months: withRecorded(months, day, 'made_up') }],
  ['an excuse', { excuses: [{ from: day, to: day }] }],
  ['an undo', { undone: [day] }],
])('a closed month with %s is held for one more month', (_, extra) => {
  const held = forgetBefore({ ...plain, ...extra }, may, calendar);
  expect(held).toMatchObject({ ...extra, heldFrom: april, months: [{ month: april }] });
  expect(forgetBefore(held, may, calendar)).toBe(held);
  expect(forgetBefore(held, june, calendar)).toMatchObject({ heldFrom: june, months: [], excuses: [], undone: [] });
});
