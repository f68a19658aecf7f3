import type { Entry } from '../history';
import { ofKind, sumOf, type Case, type Findings } from './findings';

/**
 * The ledger as it was before MySQL lost any of it, which is what the other checks are about. `atRisk` has the lost
 * entries as they were booked, and the adjustments must stand for exactly those that did not come back.
 */
export function withoutRollbacks(stored: readonly Entry[], atRisk: readonly Entry[]): Entry[] {
  const idsAtRisk = new Set(atRisk.map(({ id }) => id));
  const kept = stored.filter(({ id, kind }) => kind !== 'adjustment' && !idsAtRisk.has(id));
  return [...kept, ...atRisk];
}

export function* checkAdjustments({ stored, ledger, purchases }: Case): Findings {
  const storedIds = new Set(stored.map(({ id }) => id));
  const lost = ledger.filter(({ id }) => !storedIds.has(id));
  if (sumOf(stored) !== sumOf(ledger)) {
    const adjustments = ofKind(stored, 'adjustment');
    yield ['adjustment', `${JSON.stringify(adjustments)} stand for ${JSON.stringify(lost)}`];
  }
  for (const { kind, key, entries } of purchases) {
    if (lost.some(({ id }) => id === entries[0]?.id)) yield ['lost', `${kind} ${key} did not come back`];
  }
}
