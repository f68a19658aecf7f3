import { dayAt } from './calendar';
import { addDays, DAY_MS, later, span } from './days';
import { andThen, unchanged, type Entry, type Outcome } from './facts';
import { isCounted } from './marks';
import { todayOf, zoneOf, type Member } from './member';
import type { Occasion } from './rule-book';
import { settle, settleAt } from './settle';
import { isExcused } from './states';

const EXCUSED_MOVE_EVERY_MS = 7 * DAY_MS;

/** Settles the member, and moves them to the zone if one is given and the program lets members have their own. */
export function arrive(member: Member, zone: string | undefined, occasion: Occasion): Outcome {
  const { rules, now } = occasion;
  if (zone === undefined || zone === member.zone || !rules.userTimeZones) return settleAt(member, now, rules);
  if (zone === zoneOf(member, rules)) return settleAt({ ...member, zone }, now, rules);
  if (member.firstDay === null) {
    return unchanged({ ...member, zone, settledThrough: addDays(dayAt(now, zone, rules), -1) });
  }
  return andThen(settleAt(member, now, rules), (settled) => move(settled, zone, occasion));
}

function move(member: Member, zone: string, { rules, now }: Occasion): Outcome {
  const today = dayAt(now, zone, rules);
  const firstOpenDay = later(todayOf(member, now, rules), addDays(member.settledThrough, 1));
  const skipped = span(firstOpenDay, addDays(today, -1)).filter(
    (day) => !isCounted(member.months, day) && !isExcused(member, day, rules),
  );
  const [from, to] = [skipped[0], skipped.at(-1)];
  const mayExcuse = member.excusedMoveAt === null || now - member.excusedMoveAt >= EXCUSED_MOVE_EVERY_MS;

  let entry: Entry = { kind: 'zone_move', day: today, points: 0, timeZone: zone };
  let moved: Member = { ...member, zone };
  if (mayExcuse && from !== undefined && to !== undefined) {
    entry = { ...entry, from, to };
    moved = { ...moved, excusedMoveAt: now, excuses: [...member.excuses, { from, to }] };
  }
  return andThen({ member: moved, facts: [{ type: 'entry', entry }] }, (next) => settle(next, today, rules));
}
