import type { Member } from './member';

export type Draft = { -readonly [Field in keyof Member]: Member[Field] };

/**
 * `{ ...member, ...changes }`, ten times as fast. A spread gives each copy a shape of its own, and a check-in makes
 * several copies.
 */
export function amend(member: Member, changes: Partial<Member>): Member {
  return Object.assign(draftOf(member), changes);
}

/** A copy to be filled in field by field, which is faster still. For the steps that every check-in takes. */
export function draftOf(member: Member): Draft {
  return {
    edition: member.edition,
    zone: member.zone,
    formerZones: member.formerZones,
    movedAt: member.movedAt,
    firstDay: member.firstDay,
    lastDay: member.lastDay,
    settledThrough: member.settledThrough,
    streak: member.streak,
    longestEnded: member.longestEnded,
    totalDays: member.totalDays,
    carried: member.carried,
    points: member.points,
    lots: member.lots,
    warnedOf: member.warnedOf,
    lastPaid: member.lastPaid,
    lastParts: member.lastParts,
    freezes: member.freezes,
    makeUpCards: member.makeUpCards,
    paidStreak: member.paidStreak,
    undoneStreak: member.undoneStreak,
    undoneTotal: member.undoneTotal,
    undoneWeeks: member.undoneWeeks,
    stepsAhead: member.stepsAhead,
    reminder: member.reminder,
    reminded: member.reminded,
    excusedMoveAt: member.excusedMoveAt,
    makeUps: member.makeUps,
    blockedAt: member.blockedAt,
    heldFrom: member.heldFrom,
    tail: member.tail,
    months: member.months,
    excuses: member.excuses,
    undone: member.undone,
    stockLeft: member.stockLeft,
  };
}
