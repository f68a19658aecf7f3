import { amend } from '../amend';
import { dayAt } from '../calendar/calendar';
import { addDays, DAY_MS, later, span } from '../calendar/days';
import { isCounted } from '../calendar/month-bitmap';
import { andThen, unchanged, type Entry, type Outcome } from '../facts';
import { todayOf, zoneOf, type Member } from '../member';
import type { RuleContext } from '../rule-book';
import { settle, settleAt } from './settle';
import { isExcused } from './states';

const EXCUSED_MOVE_EVERY_MS = 7 * DAY_MS;
/** Zones span 26 hours, so without a bound one visit could check in three days. */
const MOVE_EVERY_MS = DAY_MS / 2;

/** Whether asking for the zone would change the member's. A move that comes too soon after another does not. */
export function takesZone(member: Member, zone: string, { rules, now }: RuleContext): boolean {
  return rules.userTimeZones && zone !== member.zone && mayMove(member, now);
}

function mayMove({ movedAt }: Member, now: number): boolean {
  return movedAt === null || now - movedAt >= MOVE_EVERY_MS;
}

/** Settles the member, and moves them to the zone if one is given and they may take it. */
export function arrive(member: Member, zone: string | undefined, context: RuleContext): Outcome {
  const { rules, now } = context;
  return andThen(settleAt(member, now, rules), (settled) => {
    if (zone === undefined || !takesZone(settled, zone, context)) {
      return unchanged(settled.movedAt !== null && mayMove(settled, now) ? amend(settled, { movedAt: null }) : settled);
    }
    if (settled.firstDay === null) {
      return unchanged(amend(settled, { zone, settledThrough: addDays(dayAt(now, zone, rules), -1) }));
    }
    if (zone === zoneOf(settled, rules)) return settleAt(inZone(settled, zone), now, rules);
    return move(settled, zone, context);
  });
}

function inZone(member: Member, zone: string): Member {
  const { edition, formerZones } = member;
  const isFirstUnderEdition = edition > (formerZones.at(-1)?.leftUnder ?? 0);
  const left = isFirstUnderEdition ? [{ zone: member.zone, leftUnder: edition }] : [];
  return amend(member, { zone, formerZones: [...formerZones, ...left] });
}

function move(member: Member, zone: string, { rules, now }: RuleContext): Outcome {
  const today = dayAt(now, zone, rules);
  const firstOpenDay = later(todayOf(member, now, rules), addDays(member.settledThrough, 1));
  const skipped = span(firstOpenDay, addDays(today, -1)).filter(
    (day) => !isCounted(member.months, day) && !isExcused(member, day, rules),
  );
  const [from, to] = [skipped[0], skipped.at(-1)];
  const mayExcuse = member.excusedMoveAt === null || now - member.excusedMoveAt >= EXCUSED_MOVE_EVERY_MS;

  let entry: Entry = { kind: 'zone_move', day: today, points: 0, timeZone: zone };
  let moved: Member = amend(inZone(member, zone), { movedAt: member.zone === null ? null : now });
  if (mayExcuse && from !== undefined && to !== undefined) {
    entry = { ...entry, from, to };
    moved = amend(moved, { excusedMoveAt: now, excuses: [...member.excuses, { from, to }] });
  }
  return andThen({ member: moved, facts: [{ type: 'entry', entry }] }, (next) => settle(next, today, rules));
}
