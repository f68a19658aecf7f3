import { addFault } from '@daymark/common';
import { BACKWARD_RANGE, DayInput, DayText, formatInstant, InstantText, isTokenName } from '@daymark/http';
import { entryId, type LedgerEntry } from '@daymark/member-store';
import type { MemberContext } from '@daymark/program';
import { ENTRY_KINDS, formatDay, type Day, type UserId } from '@daymark/rules';
import { z } from 'zod';
import { GoodsFields } from './reward.view';

export const EntryView = z
  .object({
    id: z.string().describe('Unique among all members, and the same in the ledger and in events.'),
    kind: z.enum(ENTRY_KINDS),
    points: z.int(),
    day: DayText,
    reason: z.string().optional().describe("A user token never sees a block's."),
    note: z.string().optional().describe('For staff. A user token never sees it.'),
    ...GoodsFields,
    multiplier: z.number().optional().describe("A daily reward's multiplier, boost included, unless it is 1."),
    at: InstantText.optional().describe(
      'When it was booked, to the second. An old daily reward may lack it, and is then booked on its `day`.',
    ),
    by: z.string().optional().describe('The name of the key that asked for it. A user token never sees it.'),
    from: DayText.optional().describe('The first day that an excuse or a move excuses, or that a repair makes up.'),
    to: DayText.optional(),
    timeZone: z.string().optional().describe('Where a move went.'),
    payWith: z.enum(['points', 'card', 'external', 'free']).optional(),
    of: z.string().optional().describe('The id of the entry that a refund or a revoke is for.'),
    user: z.string().optional().describe('The other member of a merge.'),
    count: z.int().optional().describe('How many make-up cards were given, or days repaired.'),
  })
  .meta({ id: 'Entry' });

export type EntryView = z.infer<typeof EntryView>;

export function showEntry(programKey: number, userId: UserId, entry: LedgerEntry): EntryView {
  const { key, kind, points, day, reason, item, at, by, from, to, timeZone, payWith, of, user, count } = entry;
  return {
    id: entryId(programKey, userId, key),
    kind,
    points,
    day: formatDay(day),
    reason,
    note: entry.note,
    item,
    freezes: entry.freezes,
    makeUpCards: entry.makeUpCards,
    multiplier: entry.multiplier,
    at: at === undefined ? undefined : formatInstant(at),
    by,
    from: from === undefined ? undefined : formatDay(from),
    to: to === undefined ? undefined : formatDay(to),
    timeZone,
    payWith,
    of,
    user,
    count,
  };
}

/** For a route that a user token may call: what is meant for staff is left out for one. */
export function showEntryTo({ program, userId, by }: MemberContext, entry: LedgerEntry): EntryView {
  if (!isTokenName(by)) return showEntry(program.key, userId, entry);
  // The reason for a block would tell a cheat what gave them away.
  const reason = entry.kind === 'block' ? undefined : entry.reason;
  return showEntry(program.key, userId, { ...entry, reason, note: undefined, by: undefined });
}

/** The query parameters that narrow a ledger. */
export const LedgerFilterFields = {
  from: DayInput.optional().describe("The first booking day, in the program's zone."),
  to: DayInput.optional().describe('The last booking day.'),
  kind: z
    .preprocess((kinds) => [kinds].flat(), z.array(z.enum(ENTRY_KINDS)).max(100))
    .optional()
    .describe('Repeat it for several kinds.'),
};

export function refuseBackwardRange({ from, to }: { from?: Day; to?: Day }, context: z.RefinementCtx): void {
  if (from !== undefined && to !== undefined && to < from) addFault(context, BACKWARD_RANGE, ['to']);
}
