import { parseDay, WallClock } from '@daymark/rules';
import { ZONE_NAMES } from './zone-names';
import { findZone } from './zones';

const noonIn = (zone: string, date: string) =>
  new Date(WallClock.of(zone).firstReads(parseDay(date), 12 * 60)).toISOString().slice(11, 19);

test('every zone that a stored record can name has rules', () => {
  expect(ZONE_NAMES.map(findZone)).toEqual(ZONE_NAMES);
});

test.each(['+08:00', 'PST', 'America_New_York', 'constructor', ''])('%j is not a zone', (name) => {
  expect(findZone(name)).toBeUndefined();
});

test.each([
  ['America/Vancouver', '2026-12-15', '19:00:00'],
  ['America/Edmonton', '2026-12-15', '18:00:00'],
  ['Africa/Casablanca', '2026-12-15', '12:00:00'],
  ['Africa/Monrovia', '1971-06-01', '12:44:30'],
  ['Asia/Shanghai', '1900-06-01', '03:54:17'],
  ['America/New_York', '2499-12-31', '17:00:00'],
  ['America/New_York', '2500-07-01', '16:00:00'],
  ['America/New_York', '2999-03-09', '17:00:00'],
  ['America/New_York', '2999-03-10', '16:00:00'],
  ['Australia/Sydney', '2999-07-01', '02:00:00'],
])('noon in %s on %s is at %s UTC', (zone, date, time) => {
  expect(noonIn(zone, date)).toBe(time);
});

test.each('AST4 AST4ADT EST5 EST5EDT CST6 CST6CDT MST7 MST7MDT PST8 PST8PDT YST9 YST9YDT HST10'.split(' '))(
  'SystemV/%s, which IANA has dropped, keeps its winter and summer time',
  (name) => {
    const zone = findZone(`systemv/${name}`);
    const winter = 12 + Number(/\d+/.exec(name));
    const summer = name.endsWith('DT') ? winter - 1 : winter;
    expect([noonIn(zone, '2027-01-15'), noonIn(zone, '2027-07-15')]).toEqual([`${winter}:00:00`, `${summer}:00:00`]);
  },
);
