import {
  addDays,
  BLOCKING_KINDS,
  calendarOf,
  daysIn,
  earlier,
  isCounted,
  isDaily,
  joinLots,
  NEW_MEMBER,
  newLot,
  recordedDaysOf,
  recordedOn,
  recount,
  settle,
  splitLots,
  sumOf,
  todayOf,
  withRecorded,
  type Day,
  type DayRange,
  type Member,
  type MonthBitmap,
  type RuleContext,
} from '@daymark/rules';
import { versionOf, type LedgerEntry } from '../change';
import type { PlainReward } from '../codec/month-rewards';
import type { Stored } from '../codec/record';
import { knownMonths, knownRewards } from './known-days';
import { bitmapsIn, countedDays, type MysqlSnapshot } from './snapshots';

/** All that the two stores hold about one member. */
export interface Testimony {
  /** The readable records, MySQL's first. */
  readonly records: readonly Stored[];
  readonly inMysql: MysqlSnapshot;
  readonly entries: readonly LedgerEntry[];
  /** The excuses that stand, by the ledger. */
  readonly excuses: readonly DayRange[];
  readonly bits: readonly Day[];
  readonly latestToday: Day;
}

export interface Reconciled {
  /** The record that was trusted most. */
  readonly trusted: Member;
  /** With the whole history. */
  readonly member: Member;
  readonly rewards: ReadonlyMap<Day, PlainReward>;
  /** What the ledger lacks: points to add up to the balance, and excuses that the record has. */
  readonly adjustment: number;
  readonly lostExcuses: readonly DayRange[];
}

function sum(rewards: Iterable<PlainReward>): number {
  return [...rewards].reduce((total, { points }) => total + points, 0);
}

/** Makes one member out of copies that disagree. */
export function reconcile(testimony: Testimony, context: RuleContext): Reconciled {
  const { inMysql, entries, bits, latestToday } = testimony;
  const rows = bitmapsIn(inMysql.months);
  const records = byTrust(testimony, rows);
  const [trusted = NEW_MEMBER] = records;

  const undoneInLedger = entries.filter(({ kind }) => kind === 'undo').map(({ day }) => day);
  const undone = [...undoneInLedger, ...trusted.undone.filter((day) => !undoneInLedger.includes(day))];
  const lostExcuses = trusted.excuses.filter(
    (range) => !entries.some(({ from, to }) => from === range.from && to === range.to),
  );
  const excuses = [...testimony.excuses, ...lostExcuses];
  const months = knownMonths({ records, rows, bits, undone, latestToday });
  const rewards = knownRewards(inMysql.months, months, trusted);
  const zone = trusted.zone ?? records[1]?.zone ?? null;
  const counted = withDays(
    { ...trusted, points: 0, lots: [], zone, heldFrom: null, stockLeft: context.rules.stock, excuses, undone },
    months,
    context,
  );

  // The balance stands, unless the record missed days: then it missed their pay too, which the ledger has.
  const inLedger = (inMysql.ledgerSum ?? 0) + sum(rewards.values());
  const hasMissedDays = records.length === 0 || counted.totalDays > trusted.totalDays;
  const isLedgerWhole = countedDays(months).every((day) => isCounted(rows, day));
  const points = hasMissedDays ? Math.max(inLedger, isLedgerWhole ? 0 : trusted.points) : trusted.points;

  const { lastDay } = counted;
  const { lastPaid, lastParts } =
    lastDay === null
      ? NEW_MEMBER
      : (records.find((record) => record.lastDay === lastDay) ?? {
          lastPaid: rewards.get(lastDay)?.points ?? 0,
          lastParts: null,
        });
  const milestones = entries
    .filter(({ kind }) => kind === 'milestone')
    .map(({ key }) => Number(/^milestone:(\d+)$/.exec(key)?.[1] ?? 0));
  const paidStreak = Math.max(0, ...records.map((record) => record.paidStreak), ...milestones);
  // Points whose expiry is no longer known count as booked now.
  const { taken } = splitLots(counted.edition === trusted.edition ? trusted.lots : [], points);
  const rules = calendarOf(counted, context.rules);
  const lots = joinLots(taken, newLot(points - sumOf(taken), { ...context, rules }));
  const member = {
    ...counted,
    points,
    lots,
    lastPaid,
    lastParts,
    paidStreak,
    blockedAt: blockedAtBy(testimony, trusted),
  };
  return { trusted, member, rewards, adjustment: points - inLedger, lostExcuses };
}

/** The ledger decides where it has a block or an unblock that no record has seen. */
function blockedAtBy({ records, entries }: Testimony, trusted: Member): number | null {
  const seen = Math.max(0, ...records.map(({ version }) => version));
  const [latest] = entries
    .filter((entry) => BLOCKING_KINDS.includes(entry.kind) && versionOf(entry) > seen)
    .sort((a, b) => b.sequence - a.sequence);
  if (!latest) return trusted.blockedAt;
  return latest.kind === 'block' ? (latest.at ?? 0) : null;
}

/** The higher version first. Of two at one version, the one that the other tables bear out, else MySQL's. */
function byTrust({ records, inMysql }: Testimony, rows: readonly MonthBitmap[]): Member[] {
  const points = (inMysql.ledgerSum ?? 0) + sum(knownRewards(inMysql.months, rows, NEW_MEMBER).values());
  const totalDays = countedDays(rows).length;
  const support = ({ member }: Stored): number =>
    Number(member.points === points) + Number(recordedDaysOf(member) === totalDays);
  return records.toSorted((a, b) => b.version - a.version || support(b) - support(a)).map(({ member }) => member);
}

/** Recounts a member on these days. Those after their latest are lived through in order, so that freezes bridge gaps. */
function withDays(was: Member, months: readonly MonthBitmap[], { rules, now }: RuleContext): Member {
  const { lastDay } = was;
  const isLastDayGone = lastDay !== null && lastDay === was.settledThrough && !isCounted(months, lastDay);
  const settledThrough = isLastDayGone ? addDays(lastDay, -1) : was.settledThrough;
  const thawed = was.months
    .flatMap(({ month, frozen }) => daysIn(month, frozen))
    .filter((day) => isCounted(months, day));
  const later = countedDays(months).filter((day) => day > Math.max(settledThrough, lastDay ?? -Infinity));
  const earlierMonths = later.reduce((rest, day) => withRecorded(rest, day, null), months);

  let member = recount({ ...was, settledThrough, freezes: was.freezes + thawed.length, months: earlierMonths }, rules);
  for (const day of later) {
    const settled = settle(member, earlier(day, todayOf(member, now, rules)), rules).member;
    const through = isDaily(rules) && day === addDays(settled.settledThrough, 1) ? day : settled.settledThrough;
    const withDay = withRecorded(settled.months, day, recordedOn(months, day));
    member = recount({ ...settled, settledThrough: through, reminded: false, months: withDay }, rules);
  }
  return member;
}
