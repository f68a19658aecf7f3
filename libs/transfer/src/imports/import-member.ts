import {
  andThen,
  arrive,
  block,
  carryTotals,
  excuse,
  importDays,
  importOpening,
  setReminder,
  todayOf,
  unchanged,
  type Day,
  type DayRange,
  type Entry,
  type Imported,
  type Member,
  type RuleContext,
} from '@daymark/rules';
import type { Staged } from './staging.repository';

/** Null if the file has nothing new for the member. A zone or a reminder is given only to one who has none yet. */
export function importMember(
  member: Member,
  { months, excuses, standing = {} }: Staged,
  earlier: readonly Entry[],
  context: RuleContext,
): Imported | null {
  const { rules, now } = context;
  const { zone, lastDay, points = null, freezes = null, cards = null, total = null, longest = null } = standing;
  const arrived = arrive(member, (member.zone === null && zone) || undefined, context);
  const today = todayOf(arrived.member, now, rules);

  let outcome: Imported = { ...arrived, imported: 0 };
  const apply = (step: (current: Member) => Imported): number => (outcome = andThen(outcome, step)).imported;
  let days = 0;
  for (const range of excuses) days += apply((current) => importExcuse(current, range, context));
  days += apply((current) => importDays(current, months, today, rules));
  const openings = earlier.filter(({ kind }) => kind === 'opening');
  let others = apply((current) =>
    importOpening(current, { points, freezes, cards, lots: standing.lots }, openings, context),
  );
  if (total !== null || longest !== null)
    others += apply((current) => carryTotals(current, { through: lastDay ?? today, total, longest }, rules));

  if (standing.blocked) others += apply((current) => importBlock(current, earlier, today, now));
  const { reminder } = standing;
  if (reminder !== undefined && member.reminder === 'program')
    others += apply((current) => ({ ...setReminder(current, reminder), imported: 1 }));
  const hasNewZone = outcome.member.zone !== member.zone;
  if (days + others === 0 && !hasNewZone) return null;
  // A balance, totals and a zone are one row, which counts once unless its days do.
  const isOneRow = others > 0 || months.length + excuses.length === 0;
  return { ...outcome, imported: days || Number(isOneRow) };
}

/** A file does not bring back a block that staff have lifted here. */
function importBlock(member: Member, earlier: readonly Entry[], today: Day, now: number): Imported {
  if (earlier.some(({ kind }) => kind === 'block')) return { ...unchanged(member), imported: 0 };
  const blocked = block(member, { reason: 'Imported' }, today, now);
  return { ...blocked, imported: blocked.facts.length };
}

function importExcuse(member: Member, range: DayRange, context: RuleContext): Imported {
  const isKnown = member.excuses.some(({ from, to }) => from <= range.from && range.to <= to);
  return isKnown
    ? { ...unchanged(member), imported: 0 }
    : { ...excuse(member, range, 'Imported', context), imported: 1 };
}
