import { DayText, formatInstant, InstantText } from '@daymark/http';
import { entryId, type LedgerEntry } from '@daymark/member-store';
import { ENTRY_KINDS, formatDay, type UserId } from '@daymark/rules';
import { z } from 'zod';

export const EntryView = z
  .object({
    id: z.string().describe('Unique among all members, and the same in the ledger and in events.'),
    kind: z.enum(ENTRY_KINDS),
    points: z.int(),
    day: DayText,
    reason: z.string().optional(),
    item: z.string().optional(),
    at: InstantText.optional().describe('Absent from a plain daily reward.'),
    by: z.string().optional().describe('The name of the key that asked for it.'),
    from: DayText.optional().describe('The first day that an excuse or a move excuses.'),
    to: DayText.optional(),
    timeZone: z.string().optional().describe('Where a move went.'),
    payWith: z.enum(['points', 'card', 'external', 'free']).optional(),
    count: z.int().optional().describe('How many make-up cards were given.'),
  })
  .meta({ id: 'Entry' });

export type EntryView = z.infer<typeof EntryView>;

export function showEntry(programKey: number, userId: UserId, entry: LedgerEntry): EntryView {
  const { key, kind, points, day, reason, item, at, by, from, to, timeZone, payWith, count } = entry;
  return {
    id: entryId(programKey, userId, key),
    kind,
    points,
    day: formatDay(day),
    reason,
    item,
    at: at === undefined ? undefined : formatInstant(at),
    by,
    from: from === undefined ? undefined : formatDay(from),
    to: to === undefined ? undefined : formatDay(to),
    timeZone,
    payWith,
    count,
  };
}
