import type { Program } from '@daymark/program';
import { expiryInstant, expiryMonths, warningInstant } from '@daymark/rules';

/** Changes that were decided just before the instant are stored by then. */
const GRACE_MS = 5000;

/** The instant up to which points need a scan, for a warning or an expiry. Null if they need none. */
export function pointsDueThrough({ rules, clock, now, expiredThrough }: Program): number | null {
  const through = clock ?? now() - GRACE_MS;
  const isDue = expiryMonths(expiredThrough, through, rules)
    .flatMap((month) => [warningInstant(month, rules), expiryInstant(month, rules)])
    .some((instant) => expiredThrough < instant && instant <= through);
  return isDue ? through : null;
}
