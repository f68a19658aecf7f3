// Holds what the clients were told against the final state. It shares no code with the service.
import type { FinalState } from './final-state';
import type { CheckInAttempt, History, MemberHistory, Purchase } from './history';
import { dateOf, dayOf, SETTINGS } from './scenario';

const { cycle, milestones, monthly, outageMultiplier } = SETTINGS.rewards;
const REWARD_KINDS = ['daily', 'outage', 'milestone', 'monthly'];

export interface Violation {
  readonly rule:
    'lost' | 'invented' | 'paid twice' | 'wrong amount' | 'balance' | 'streak' | 'stores differ' | 'answer';
  readonly detail: string;
}

type Findings = Generator<[Violation['rule'], string]>;

const counts = (state: string) => state === 'checked' || state === 'made_up';
const ofKind = ({ ledger }: FinalState, kind: string) => ledger.filter((entry) => entry.kind === kind);

export function checkMember(userId: string, own: MemberHistory, final: FinalState, losses: History['losses']) {
  const findings = [
    ...final.states.flatMap((_, day) => [...checkDay(day, own.checkIns, final, losses)]),
    ...checkAnswers(own.checkIns),
    ...checkStreakAndBonuses(final),
    ...checkPurchases(own.purchases, final),
    ...checkTotals(final),
  ];
  return findings.map(([rule, detail]): Violation => ({ rule, detail: `${userId}: ${detail}` }));
}

function* exactly(expected: number, found: number, what: string): Findings {
  if (found === expected) return;
  const rule = found < expected ? 'lost' : expected === 0 ? 'invented' : 'paid twice';
  yield [rule, `${what} is in the ledger ${found} times, not ${expected}`];
}

function* checkDay(day: number, attempts: CheckInAttempt[], final: FinalState, losses: History['losses']): Findings {
  const [date, state] = [dateOf(day), final.states[day]];
  const acknowledged = attempts.filter((attempt) => attempt.day === day);
  const inDoubt = attempts.filter((one) => one.day === undefined && one.firstDay <= day && day <= one.lastDay);
  const told = [...acknowledged, ...inDoubt].map(({ status }) => status);
  if (acknowledged.length > 0 && !counts(state)) yield ['lost', `${date} is ${state} after ${told.join(', ')}`];
  if (told.length === 0 && state === 'checked') yield ['invented', `${date} is checked, and was never attempted`];

  const entries = final.ledger.filter((entry) => entry.day === date);
  const [dailies, extras, makeUps] = ['daily', 'outage', 'make_up'].map((kind) =>
    entries.filter((entry) => entry.kind === kind),
  );
  yield* exactly(Number(state === 'checked'), dailies.length, `the daily reward of ${date}`);
  yield* exactly(Number(state === 'made_up'), makeUps.length, `the make-up of ${date}`);
  const paid = dailies[0]?.points;
  if (paid !== undefined && !cycle.slice(0, streakOn(day, final.states)).includes(paid))
    yield ['wrong amount', `${date} paid ${paid}, which its streak never reached`];

  const mayHaveQueued = told.includes('queued') || told.includes('unanswered');
  if (extras.length > 0) yield* exactly(Number(mayHaveQueued), extras.length, `the outage extra of ${date}`);
  if (extras.some(({ points }) => points !== paid * (outageMultiplier - 1)))
    yield ['wrong amount', `the outage extra of ${date} does not fit its daily reward`];

  // A check-in that Redis lost is decided again, for the streak that its day then has. Any other answer is final.
  const firsts = acknowledged.filter(
    ({ status, sentAt, answeredAt }) =>
      status === 'checked_in' && !losses.some((loss) => answeredAt >= loss.storedBefore && sentAt <= loss.endedAt),
  );
  if (firsts.length > 1) yield ['paid twice', `${date} was answered as a first check-in ${firsts.length} times`];
  if (firsts.length > 0 && (firsts[0].daily !== paid || extras.length > 0))
    yield ['wrong amount', `${date} was answered with ${firsts[0].daily} points, and has ${JSON.stringify(entries)}`];
}

/** No answer may name a day that no clock showed, or forget a day that MySQL held. */
function* checkAnswers(attempts: CheckInAttempt[]): Findings {
  const acknowledged = attempts.filter(({ day }) => day !== undefined);
  for (const { day, firstDay, lastDay, totalDays, storedBefore } of acknowledged) {
    if (day < firstDay || day > lastDay) yield ['answer', `${dateOf(day)} was not today`];
    const stored = new Set(acknowledged.filter(({ answeredAt }) => answeredAt < storedBefore).map((one) => one.day));
    if (totalDays < stored.size) yield ['streak', `on ${dateOf(day)} it had ${totalDays} days, not ${stored.size}`];
  }
}

function streakOn(day: number, states: string[]) {
  const run = states.slice(states.lastIndexOf('missed', day) + 1, day + 1);
  return run.filter(counts).length;
}

function* checkStreakAndBonuses(final: FinalState): Findings {
  const streaks = final.states.map((_, day) => streakOn(day, final.states));
  const [current, longest] = [streaks[dayOf(final.member.today)], Math.max(...streaks)];
  const { streak } = final.member;
  if (streak.current !== current || streak.longest !== longest)
    yield ['streak', `the streak is ${JSON.stringify(streak)}, and the calendar gives ${current} and ${longest}`];

  const due = milestones.filter((bonus) => bonus.streak <= longest).map(({ points }) => `milestone of ${points}`);
  const months = final.states.flatMap((state, day) => (counts(state) ? dateOf(day).slice(0, 7) : []));
  for (const month of new Set(months)) {
    const reached = monthly.filter(({ days }) => days <= months.filter((other) => other === month).length);
    due.push(...reached.map(({ points }) => `bonus of ${points} for ${month}`));
  }
  const paid = [
    ...ofKind(final, 'milestone').map(({ points }) => `milestone of ${points}`),
    ...ofKind(final, 'monthly').map(({ points, day }) => `bonus of ${points} for ${day.slice(0, 7)}`),
  ];
  for (const bonus of new Set([...due, ...paid]))
    yield* exactly(Number(due.includes(bonus)), paid.filter((other) => other === bonus).length, `the ${bonus}`);
}

function* checkPurchases(purchases: Purchase[], final: FinalState): Findings {
  const unclaimed = final.ledger.filter(({ kind }) => !REWARD_KINDS.includes(kind));
  const claim = ({ kind, points, key, date }: Purchase, answered?: object) => {
    const index = unclaimed.findIndex(
      (entry) =>
        entry.kind === kind &&
        entry.points === points &&
        (entry.reason ?? key) === key &&
        (date ?? entry.day) === entry.day &&
        (!answered || JSON.stringify(entry) === JSON.stringify(answered)),
    );
    return index >= 0 && unclaimed.splice(index, 1);
  };

  for (const purchase of purchases.filter(({ entries }) => entries.length > 0)) {
    const { kind, key, entries } = purchase;
    if (new Set(entries.map((entry) => JSON.stringify(entry))).size > 1)
      yield ['paid twice', `${kind} ${key} was answered with different entries: ${JSON.stringify(entries)}`];
    if (!claim(purchase, entries[0])) yield ['lost', `${kind} ${key} is not in the ledger as it was answered`];
  }
  // One whose outcome the client never learned may be there, once.
  for (const purchase of purchases) if (purchase.entries.length === 0 && !purchase.isRefused) claim(purchase);
  for (const entry of unclaimed) yield ['invented', `${JSON.stringify(entry)} was refused, or is there twice`];
}

function* checkTotals(final: FinalState): Findings {
  const { member, ledger, states, inMysql } = final;
  const sum = ledger.reduce((total, { points }) => total + points, 0);
  if (member.points !== sum || sum < 0)
    yield ['balance', `the balance is ${member.points}, and the ledger's sum ${sum}`];
  const freezes = ofKind(final, 'freeze').length - states.filter((state) => state === 'frozen').length;
  if (member.freezes !== freezes) yield ['balance', `it holds ${member.freezes} freezes, not ${freezes}`];

  const days = states.flatMap((state, day) => (counts(state) ? day : []));
  if (member.totalDays !== days.length) yield ['streak', `it has ${member.totalDays} days, not ${days.length}`];
  const served = JSON.stringify([member.points, member.totalDays, days]);
  const stored = JSON.stringify([inMysql.points, inMysql.totalDays, inMysql.days.toSorted((a, b) => a - b)]);
  if (served !== stored) yield ['stores differ', `Redis has ${served}, and MySQL ${stored}`];
}
