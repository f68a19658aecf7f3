import type { Ending } from '../final-state';
import type { Entry, Figures, Sighting } from '../history';
import { dateOf, dayOf } from '../scenario';
import { beginsMonth, bookedLate, entriesOf, REWARD_KINDS, sumOf, type Case, type Findings } from './findings';

const FLOWS = {
  issued: { sign: 1, kinds: [...REWARD_KINDS, 'grant'] },
  refunded: { sign: 1, kinds: ['refund'] },
  spent: { sign: -1, kinds: ['spend', 'freeze', 'make_up'] },
  revoked: { sign: -1, kinds: ['revoke'] },
  expired: { sign: -1, kinds: ['expiry'] },
  erased: { sign: -1, kinds: [] },
};

function* checkCloses(days: readonly Figures[]): Findings {
  for (const [day, figures] of days.entries()) {
    const closing = Object.entries(FLOWS).reduce(
      (sum, [flow, { sign }]) => sum + sign * figures[flow],
      figures.opening,
    );
    if (figures.closing !== closing || figures.opening !== (days[day - 1]?.closing ?? 0))
      yield ['report', `${dateOf(day)} does not close: ${JSON.stringify(figures)}`];
  }
}

export function* checkReport(report: Ending['report'], cases: readonly Case[], rebooked: Set<number>): Findings {
  yield* checkCloses([report]);
  yield* checkCloses(report.items);
  const balances = sumOf(cases.map(({ member }) => member));
  if (report.closing !== balances) yield ['report', `it closes on ${report.closing}, and the balances on ${balances}`];

  const booked = report.items.map((): Entry[] => []);
  for (const entry of cases.flatMap(entriesOf)) booked[dayOf(entry.at)].push(entry);
  for (const [day, figures] of report.items.entries()) {
    if (rebooked.has(day)) continue;
    for (const [flow, { sign, kinds }] of Object.entries(FLOWS)) {
      const sum = sign * sumOf(booked[day].filter(({ kind }) => kinds.includes(kind)));
      if (figures[flow] !== sum)
        yield ['report', `${dateOf(day)} has ${figures[flow]} ${flow}, and the ledgers ${sum}`];
    }
  }
}

/** A day that has ended gains only a replayed check-in's points, and their expiry. */
export function* checkEndedDays(
  sightings: Sighting[],
  report: Ending['report'],
  cases: readonly Case[],
  rebooked: Set<number>,
): Findings {
  const lateBefore = (first: number) =>
    cases.flatMap((one) => {
      const requests = [one, one.guest ?? []].flat().flatMap(({ checkIns, purchases }) => [...checkIns, ...purchases]);
      return bookedLate(entriesOf(one), requests, first).filter(({ points }) => points > 0);
    });
  const mayExpireLate = report.items.map((_, day) => (beginsMonth(day) ? sumOf(lateBefore(day)) : 0));

  const changes = new Set<string>();
  for (const { days, settledDays } of sightings) {
    yield* checkCloses(days);
    const gainOn = (day: number) => (rebooked.has(day) ? Infinity : report.items[day].issued - days[day].issued);
    for (const [day, seen] of days.entries()) {
      if (rebooked.has(day)) continue;
      const replayed = (since: number) => (since < settledDays ? 0 : gainOn(since));
      const replayedBefore = days.slice(0, day).reduce((sum, _, earlier) => sum + replayed(earlier), 0);
      const allowed = { issued: replayed(day), expired: beginsMonth(day) ? mayExpireLate[day] + replayedBefore : 0 };
      for (const flow of Object.keys(FLOWS)) {
        const rise = report.items[day][flow] - seen[flow];
        if (rise < 0 || rise > (allowed[flow] ?? 0))
          changes.add(`${dateOf(day)} had ${seen[flow]} ${flow}, and has ${report.items[day][flow]}`);
      }
    }
  }
  for (const change of changes) yield ['ended day', change];
}
