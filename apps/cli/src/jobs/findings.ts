const MAX_LINES = 50;
const MAX_DAYS = 5;

interface Finding {
  readonly userId: string | null;
  readonly faults: readonly string[];
  readonly days: readonly string[];
  readonly dayCount: number;
}

export interface Compared {
  readonly members: number;
  readonly mismatches: number;
  readonly findings: readonly Finding[];
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString('en')} ${count === 1 ? one : many}`;
}

function describeFinding({ userId, faults, days, dayCount }: Finding): string {
  const shown = days.slice(-MAX_DAYS);
  const earlier = dayCount > shown.length ? ` and ${dayCount - shown.length} earlier` : '';
  const when = shown.length === 0 ? '' : ` on ${shown.join(', ')}${earlier}`;
  return `${userId === null ? '(no member)' : JSON.stringify(userId)}: ${faults.join(', ')}${when}`;
}

/** A line for each of the first findings, then the sum. */
export function describeFindings({ members, mismatches, findings }: Compared, verb: 'Found' | 'Repaired'): string[] {
  const lines = findings.slice(0, MAX_LINES).map(describeFinding);
  const unnamed = mismatches - lines.length;
  if (unnamed > 0) lines.push(`And ${unnamed.toLocaleString('en')} more. --json names the first 1,000.`);
  const sum = mismatches === 0 ? 'Found no mismatches' : `${verb} ${counted(mismatches, 'mismatch', 'mismatches')}`;
  return [...lines, `${sum} among ${counted(members, 'member')}.`];
}
