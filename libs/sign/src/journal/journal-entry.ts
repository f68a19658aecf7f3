import type { CheckIn, Day, UserId } from '@daymark/rules';
import { z } from 'zod';

/** A check-in that was acknowledged, and that MySQL is not known to hold. */
export interface JournalEntry {
  readonly programKey: number;
  readonly userId: UserId;
  /** On the program's clock. */
  readonly now: number;
  readonly by: string;
  readonly request: CheckIn;
  /** In real time. An undo or erasure after it wins over a replay. */
  acceptedAt: number;
  /** The day that was chosen, if the member could be loaded. */
  day?: Day;
  /** The member's version after the commit, if Redis confirmed one. */
  version?: number;
  /** Neither store could tell whether the member was blocked, so a replay must. */
  readonly mayBeBlocked?: true;
}

const Line = z.tuple([
  ...([z.int(), z.string(), z.int(), z.string(), z.int(), z.int().nullable(), z.int().nullable()] as const),
  z
    .object({
      at: z.int(),
      timeZone: z.string(),
      multiplier: z.number(),
      inOutage: z.boolean(),
      mayBeBlocked: z.literal(true),
    })
    .partial(),
]);

/** One line of JSON. */
export function formatEntry(entry: JournalEntry): string {
  const { programKey, userId, now, by, acceptedAt, day, version, request, mayBeBlocked } = entry;
  const details = mayBeBlocked ? { ...request, mayBeBlocked } : request;
  return `${JSON.stringify([programKey, userId, now, by, acceptedAt - now, day, version, details])}\n`;
}

/** Null for a line that a crash or a full disk has torn. No part of a line is valid by itself. */
export function parseEntry(line: string): JournalEntry | null {
  try {
    const [programKey, userId, now, by, clockOffset, day, version, details] = Line.parse(JSON.parse(line));
    const { mayBeBlocked, ...request } = details;
    const decided = { day: (day ?? undefined) as Day | undefined, version: version ?? undefined };
    return {
      programKey,
      userId: userId as UserId,
      now,
      by,
      acceptedAt: now + clockOffset,
      ...decided,
      request,
      mayBeBlocked,
    };
  } catch {
    return null;
  }
}
