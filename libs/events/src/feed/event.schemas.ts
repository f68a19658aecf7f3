import { cursorOf, DayText, InstantText, isUserId, limitUpTo, USER_ID_RULE } from '@daymark/http';
import { EntryView, Expiring } from '@daymark/views';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

const ENTRY_TYPES = ['reward.paid', 'ledger.entry'] as const;
const STREAK_TYPES = ['freeze.used', 'freeze.earned', 'streak.broken', 'streak.at_risk', 'streak.restored'] as const;
export const EventType = z.enum(['check_in', ...ENTRY_TYPES, ...STREAK_TYPES, 'points.expiring']);
export type EventType = z.infer<typeof EventType>;

const Envelope = z.object({
  id: z.string().describe('Unique among all programs, and the same in the feed and in webhooks.'),
  at: InstantText.describe("When Daymark recorded it, on the program's clock."),
  userId: z.string(),
});
const StreakData = z.object({ day: DayText, streak: z.int() });

export const EventView = z
  .discriminatedUnion('type', [
    Envelope.extend({ type: z.literal('check_in'), data: StreakData.extend({ madeUp: z.boolean() }) }),
    Envelope.extend({ type: z.enum(ENTRY_TYPES), data: EntryView }),
    Envelope.extend({ type: z.enum(STREAK_TYPES), data: StreakData }),
    Envelope.extend({ type: z.literal('points.expiring'), data: Expiring }),
  ])
  .meta({ id: 'Event' });
export type EventView = z.infer<typeof EventView>;

export class FeedQuery extends createZodDto(
  z.strictObject({
    limit: limitUpTo(1000, 100),
    cursor: cursorOf(z.tuple([z.int(), z.int().min(0)])),
    userId: z.string().refine(isUserId, USER_ID_RULE).optional().describe("Only this member's events."),
    type: z
      .preprocess((types) => [types].flat(), z.array(EventType).max(100))
      .optional()
      .describe('Repeat it for several types.'),
  }),
) {}

export class FeedPage extends createZodDto(
  z.object({
    items: z.array(EventView),
    next: z.string().describe('The `cursor` for what follows. It can be polled when nothing follows yet.'),
    isPartial: z
      .literal(true)
      .optional()
      .describe('A filtered page is short because its search paused, not because the feed ends. Go on from `next`.'),
  }),
) {}
