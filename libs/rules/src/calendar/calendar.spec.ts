import { dayAt, lastClosedMonth, startOf } from './calendar';
import { formatDay, formatMonth, parseDay } from './days';

const startingAt = (time) => ({ former: null, dayStartMinute: Date.parse(`1970-01-01T${time}Z`) / 60_000 });

test.each([
  ['a plain day', 'Asia/Kathmandu', '2026-05-01', '00:00', '2026-04-30T18:15:00.000Z'],
  ['a start that the clock jumps over', 'Europe/Berlin', '2026-03-29', '02:30', '2026-03-29T01:00:00.000Z'],
  ['a start that the clock shows twice', 'Europe/Berlin', '2026-10-25', '02:30', '2026-10-25T00:30:00.000Z'],
  ['a day without a midnight', 'America/Havana', '2026-03-08', '00:00', '2026-03-08T05:00:00.000Z'],
  ['a change of half an hour', 'Australia/Lord_Howe', '2026-10-04', '02:15', '2026-10-03T15:30:00.000Z'],
  ['an offset with seconds', 'Africa/Monrovia', '1971-06-01', '00:00', '1971-06-01T00:44:30.000Z'],
])('%s', (_, zone, day, time, instant) => {
  const calendar = startingAt(time);
  expect(new Date(startOf(parseDay(day), zone, calendar)).toISOString()).toBe(instant);
  expect(formatDay(dayAt(Date.parse(instant), zone, calendar))).toBe(day);
  expect(dayAt(Date.parse(instant) - 1, zone, calendar)).toBe(parseDay(day) - 1);
});

test('a day that has begun does not end when the clock is set back before its start', () => {
  expect(formatDay(dayAt(Date.parse('2026-10-25T01:10:00Z'), 'Europe/Berlin', startingAt('02:30')))).toBe('2026-10-25');
});

test('a month closes once its last day has ended in the westmost zone', () => {
  const closedAt = (instant) => formatMonth(lastClosedMonth(Date.parse(instant), startingAt('04:00')));
  expect([closedAt('2027-01-01T15:59:59Z'), closedAt('2027-01-01T16:00:00Z')]).toEqual(['2026-11', '2026-12']);
});
