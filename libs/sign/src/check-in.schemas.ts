import { TimeZone } from '@daymark/common';
import { batchOf, DayText, InstantInput, InstantText, Multiplier, Refused, UserIdInput } from '@daymark/http';
import { REWARD_KINDS } from '@daymark/rules';
import { GoodsFields, MemberView } from '@daymark/views';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

const CheckInFields = z.strictObject({
  timeZone: TimeZone.optional().describe(
    "Becomes the member's zone. With an `at` that is over five minutes old, it dates that instant, and becomes the zone only of a member who has none.",
  ),
  at: InstantInput.optional().describe('When the user checked in, if that was earlier.'),
  multiplier: Multiplier.optional(),
});

const Parts = z.array(z.object({ kind: z.enum(REWARD_KINDS), points: z.int(), ...GoodsFields })).readonly();

const CheckedIn = z.object({
  status: z.literal('checked_in'),
  day: DayText,
  reward: z.object({ points: z.int(), parts: Parts }),
  member: MemberView,
});

const AlreadyCheckedIn = z.object({
  status: z.literal('already_checked_in'),
  day: DayText,
  reward: z
    .object({ points: z.int(), parts: Parts.optional() })
    .optional()
    .describe(
      "What the day gave. While MySQL is away, it lacks `parts` if the day gave more than points, and is absent unless the day is the member's latest.",
    ),
  member: MemberView,
});

const Queued = z.object({
  status: z.literal('queued'),
  at: InstantText.describe('The instant for which it will count.'),
});

export type CheckInAnswer = z.infer<typeof CheckedIn | typeof AlreadyCheckedIn | typeof Queued>;

export class CheckInBody extends createZodDto(CheckInFields.meta({ example: { timeZone: 'Asia/Shanghai' } })) {}
export class CheckedInAnswer extends createZodDto(CheckedIn) {}
export class AlreadyCheckedInAnswer extends createZodDto(AlreadyCheckedIn) {}
export class QueuedAnswer extends createZodDto(Queued) {}

export const BatchItem = CheckInFields.extend({ userId: UserIdInput });
export type BatchItem = z.infer<typeof BatchItem>;

export class BatchBody extends createZodDto(
  batchOf(BatchItem).meta({ example: { items: [{ userId: 'ann' }, { userId: 'bob' }] } }),
) {}
export class BatchAnswer extends createZodDto(
  z.object({ items: z.array(z.union([CheckedIn, AlreadyCheckedIn, Queued, Refused])) }),
) {}
