import type { Block, CheckInAttempt, Entry } from '../history';
import { CYCLE_POINTS, dateOf, dayOf, SETTINGS } from '../scenario';
import { counts, exactly, ofKind, streakOn, type Case, type Findings } from './findings';

const { milestones, monthly, outageMultiplier } = SETTINGS.rewards;

/** A replay may judge a 202 by the sandbox's clock, which cannot tell it from a block on the same day. */
function judged(attempt: CheckInAttempt, block?: Block): CheckInAttempt {
  const mayBeDropped = attempt.status === 'queued' && block?.firstDay <= attempt.day && attempt.day <= block.lastDay;
  return mayBeDropped ? { ...attempt, day: undefined } : attempt;
}

export function* checkDay(day: number, one: Case): Findings {
  const { states, ledger, guest, block, run } = one;
  const [date, state] = [dateOf(day), states[day]];
  const own = one.checkIns.filter(({ status }) => status !== 'blocked').map((attempt) => judged(attempt, block));
  const attempts = [...own, ...(guest?.checkIns ?? [])];
  const acknowledged = attempts.filter((attempt) => attempt.day === day);
  const inDoubt = attempts.filter((open) => open.day === undefined && open.firstDay <= day && day <= open.lastDay);
  const told = [...acknowledged, ...inDoubt].map(({ status }) => status);
  if (acknowledged.length > 0 && !counts(state)) yield ['lost', `${date} is ${state} after ${told.join(', ')}`];
  if (told.length === 0 && state === 'checked') yield ['invented', `${date} is checked, and was never attempted`];

  const entries = ledger.filter((entry) => entry.day === date);
  const [dailies, extras, makeUps] = ['daily', 'outage', 'make_up'].map((kind) =>
    entries.filter((entry) => entry.kind === kind),
  );
  if (guest?.ledger.some((entry) => entry.kind === 'daily' && entry.day === date)) {
    // The account may have had the day too, in either way.
    if (state !== 'checked') yield ['lost', `${date} is ${state}, and the guest had it`];
    if (dailies.length + makeUps.length > 1) yield ['paid twice', `${date} has ${JSON.stringify(entries)}`];
  } else {
    yield* exactly(Number(state === 'checked'), dailies.length, `the daily reward of ${date}`);
    yield* exactly(Number(state === 'made_up'), makeUps.length, `the make-up of ${date}`);
  }
  const paid = dailies[0]?.points;
  if (paid !== undefined && !CYCLE_POINTS.slice(0, streakOn(day, states)).includes(paid))
    yield ['wrong amount', `${date} paid ${paid}, which its streak never reached`];

  const mayHaveQueued = told.includes('queued') || told.includes('unanswered');
  if (extras.length > 0) yield* exactly(Number(mayHaveQueued), extras.length, `the outage extra of ${date}`);
  if (extras.some(({ points }) => points !== paid * (outageMultiplier - 1)))
    yield ['wrong amount', `the outage extra of ${date} does not fit its daily reward`];

  // A check-in that Redis lost is decided again, for the streak that its day then has. Any other answer is final.
  const firsts = own.filter(
    ({ status, day: answered, sentAt, answeredAt }) =>
      answered === day &&
      status === 'checked_in' &&
      !run.losses.some((loss) => answeredAt >= loss.storedBefore && sentAt <= loss.endedAt),
  );
  if (firsts.length > 1) yield ['paid twice', `${date} was answered as a first check-in ${firsts.length} times`];
  if (firsts.length > 0 && (firsts[0].daily !== paid || extras.length > 0))
    yield ['wrong amount', `${date} was answered with ${firsts[0].daily} points, and has ${JSON.stringify(entries)}`];
}

/** No answer may name a day that no clock showed, or forget a day that MySQL held. */
export function* checkAnswers({ checkIns, block }: Case): Findings {
  const acknowledged = checkIns.map((attempt) => judged(attempt, block)).filter(({ day }) => day !== undefined);
  for (const { day, firstDay, lastDay, totalDays, storedBefore } of acknowledged) {
    if (day < firstDay || day > lastDay) yield ['answer', `${dateOf(day)} was not today`];
    const stored = new Set(acknowledged.filter(({ answeredAt }) => answeredAt < storedBefore).map((one) => one.day));
    if (totalDays < stored.size) yield ['streak', `on ${dateOf(day)} it had ${totalDays} days, not ${stored.size}`];
  }
}

export function* checkStreakAndBonuses(final: Case): Findings {
  const streaks = final.states.map((_, day) => streakOn(day, final.states));
  const [current, longest] = [streaks[dayOf(final.member.today)], Math.max(...streaks)];
  const { streak } = final.member;
  if (streak.current !== current || streak.longest !== longest)
    yield ['streak', `the streak is ${JSON.stringify(streak)}, and the calendar gives ${current} and ${longest}`];

  // A milestone that an excuse brings within reach waits for the next check-in.
  const lastPaid = Math.max(...ofKind(final.ledger, 'daily').map(({ day }) => dayOf(day)));
  const unseen = final.run.excuses.filter(({ lastDay }) => lastDay >= lastPaid).map(({ day }) => day);
  const seen = final.states.map((state, day) => (unseen.includes(day) && !counts(state) ? 'missed' : state));
  const surely = Math.max(...seen.map((_, day) => streakOn(day, seen)));
  const isPaid = (points: number) => ofKind(final.ledger, 'milestone').some((entry) => entry.points === points);
  const due = milestones
    .filter((bonus) => bonus.streak <= (isPaid(bonus.points) ? longest : surely))
    .map(({ points }) => `milestone of ${points}`);
  const months = final.states.flatMap((state, day) => (counts(state) ? dateOf(day).slice(0, 7) : []));
  for (const month of new Set(months)) {
    const reached = monthly.filter(({ days }) => days <= months.filter((other) => other === month).length);
    due.push(...reached.map(({ points }) => `bonus of ${points} for ${month}`));
  }
  const paid = ofKind(final.ledger, 'milestone').map(({ points }) => `milestone of ${points}`);
  const monthlies = ofKind(final.ledger, 'monthly');
  const nameOf = ({ points, day }: Entry) => `bonus of ${points} for ${day.slice(0, 7)}`;
  paid.push(...monthlies.filter(({ reason }) => !reason).map(nameOf));
  // One that a merge pays has the merge's day, whichever month it is for.
  for (const entry of monthlies.filter(({ reason }) => reason))
    paid.push(
      due.find((name) => name.startsWith(`bonus of ${entry.points} `) && !paid.includes(name)) ?? nameOf(entry),
    );
  for (const bonus of new Set([...due, ...paid]))
    yield* exactly(Number(due.includes(bonus)), paid.filter((other) => other === bonus).length, `the ${bonus}`);
}

export function* checkExcuses({ states, run }: Case): Findings {
  const first = states.findIndex(counts);
  for (const [day, state] of states.entries()) {
    const isExcused = first >= 0 && day > first && run.excuses.some((excuse) => excuse.day === day);
    if (!counts(state) && isExcused !== (state === 'excused')) yield ['excuse', `${dateOf(day)} is ${state}`];
  }
}

export function* checkBlock({ block, checkIns, purchases, ledger, member }: Case): Findings {
  for (const kind of ['block', 'unblock']) yield* exactly(block ? 1 : 0, ofKind(ledger, kind).length, `the ${kind}`);
  if (member.blocked) yield ['block', 'it is still blocked'];
  const isWithin = (sentAt: number, answeredAt: number) => block?.madeAt < sentAt && answeredAt < block.liftSentAt;
  for (const { status, sentAt, answeredAt } of checkIns) {
    const mayHold = block?.sentAt < answeredAt && sentAt < block.liftedAt;
    if (status === 'blocked' ? !mayHold : status.endsWith('checked_in') && isWithin(sentAt, answeredAt))
      yield ['block', `a check-in was answered ${status} ${mayHold ? 'during' : 'outside'} a block`];
  }
  for (const { kind, key, sentAt, madeAt } of purchases) {
    if (['spend', 'freeze', 'make_up', 'merge'].includes(kind) && isWithin(sentAt, madeAt))
      yield ['block', `${kind} ${key} was made during the block`];
  }
}
