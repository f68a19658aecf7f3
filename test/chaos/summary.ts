import type { Report } from './run';

const SHOWN_LINES = 20;
const LINES_PER_RULE = 5;

const number = (value: number) => value.toLocaleString('en');
const list = (counts: Record<string, number>) =>
  Object.entries(counts)
    .sort()
    .map(([name, count]) => `${name}: ${number(count)}`)
    .join(', ');

function tally(names: readonly string[]) {
  const counts: Record<string, number> = {};
  for (const name of names) counts[name] = (counts[name] ?? 0) + 1;
  return counts;
}

export function summaryOf(report: Report) {
  const { faults, acknowledged, statuses, members, days, entries, violations, loggedErrors } = report;
  return [
    `${faults.length} faults and ${number(acknowledged)} acknowledged requests, by ${number(members)} members over ${days} days`,
    `Time        ${report.seconds} s, of which ${report.trafficSeconds} s under traffic`,
    `Faults      ${list(tally(faults))}`,
    `Answers     ${list(statuses)}`,
    `Ledger      ${list(entries)}`,
    `Stock       ${report.evidence.ending.items[0].given} of ${report.evidence.history.stock} given`,
    `Reports     ${number(report.evidence.history.reports.length)} of ended days, during the run`,
    `Violations  ${list(tally(violations.map(({ rule }) => rule))) || 'none'}`,
    ...[...new Set(violations.map(({ rule }) => rule))]
      .flatMap((rule) => violations.filter((one) => one.rule === rule).slice(0, LINES_PER_RULE))
      .map(({ rule, detail }) => `  ${rule}: ${detail}`),
    ...loggedErrors.slice(0, SHOWN_LINES).map((line) => `Logged      ${line}`),
  ].join('\n');
}
