// Holds what the clients were told against the final state. It shares no code with the service.
import { checkAnswers, checkBlock, checkDay, checkExcuses, checkStreakAndBonuses } from './checks/days';
import { ofKind, type Case, type Findings, type Rule } from './checks/findings';
import { checkExpiry, checkMerge, checkPurchases, checkRefunds, checkTotals } from './checks/points';
import { checkEndedDays, checkReport } from './checks/report';
import { checkAdjustments, withoutRollbacks } from './checks/rollback';
import { checkStock } from './checks/stock';
import type { Ending } from './final-state';
import type { History } from './history';
import { dayOf, guestOf } from './scenario';

export interface Violation {
  readonly rule: Rule;
  readonly detail: string;
}

export interface Evidence {
  readonly history: History;
  readonly ending: Ending;
}

export function violationsIn({ history, ending }: Evidence): Violation[] {
  const caseOf = (userId: string): Case => {
    const final = ending.members.get(userId);
    const from = guestOf(userId);
    const guest = { ...history.members.get(from), userId: from, ledger: history.told.get(from) ?? [] };
    const isMerged = ofKind(final.ledger, 'merge').length > 0;
    const wasMerged = ofKind(history.told.get(userId) ?? [], 'merge').length > 0;
    const ledger = withoutRollbacks(final.ledger, (!wasMerged && history.atRisk.get(userId)) || []);
    const own = { ...history.members.get(userId), ...final, stored: final.ledger, ledger };
    return { ...own, userId, run: history, guest: isMerged ? guest : undefined };
  };
  const all = new Map([...history.members.keys()].map((userId) => [userId, caseOf(userId)]));
  // A guest whose merge is not in the account's ledger must be whole, like any member.
  const merged = new Set([...all.values()].map(({ guest }) => guest?.userId));
  const cases = [...all.values()].filter(({ userId }) => !merged.has(userId));
  const rebooked = rebookedDays({ history, ending });
  const about = (subject: string, findings: Findings) =>
    [...findings].map(([rule, detail]): Violation => ({ rule, detail: `${subject}: ${detail}` }));
  return [
    ...history.badAnswers.map((detail): Violation => ({ rule: 'answer', detail })),
    ...cases.flatMap((one) => about(one.userId, checkMember(one, all.get(one.guest?.userId)))),
    ...about('The item', checkStock(history.stock, ending.items, cases)),
    ...about('The report', checkReport(ending.report, cases, rebooked)),
    ...about('The report', checkEndedDays(history.reports, ending.report, cases, rebooked)),
  ];
}

/** The report books a lost entry on the day of what stands for it. */
export function rebookedDays({ history, ending }: Evidence) {
  const adjustments = [...ending.members.values()].map(({ ledger }) => ofKind(ledger, 'adjustment'));
  const moved = [...history.atRisk.values(), ...adjustments].flat();
  return new Set([...history.catchUpDays, ...moved.map(({ at }) => dayOf(at))]);
}

function* checkMember(one: Case, leftOfGuest?: Case): Findings {
  const today = dayOf(one.member.today);
  for (const day of one.states.keys()) yield* checkDay(day, one);
  for (const check of [checkAnswers, checkStreakAndBonuses, checkExcuses, checkBlock]) yield* check(one);
  for (const check of [checkPurchases, checkRefunds, checkTotals, checkAdjustments]) yield* check(one);
  yield* checkExpiry(one, today);
  if (leftOfGuest) yield* checkMerge(one, leftOfGuest, today);
}
