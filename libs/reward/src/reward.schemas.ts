import { fault } from '@daymark/common';
import { batchOf, cursorOf, limitUpTo, listOf, Refused, text, UserIdInput } from '@daymark/http';
import type { Day } from '@daymark/rules';
import { EntryView, LedgerFilterFields, MemberView, refuseBackwardRange, Stale } from '@daymark/views';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

const LedgerPlace = z
  .tuple([z.int().min(-1).max(400_000), z.int(), z.int().optional()])
  .transform(([day, sequence, bookedAt]) => ({ day: day as Day, sequence, bookedAt }));

export class LedgerQuery extends createZodDto(
  z
    .strictObject({
      ...LedgerFilterFields,
      order: z
        .enum(['day', 'booked'])
        .default('day')
        .describe('Latest first: by the day that an entry is for, or by when it was booked.'),
      limit: limitUpTo(1000, 100),
      cursor: cursorOf(LedgerPlace),
    })
    .superRefine(refuseBackwardRange)
    .refine(({ order, cursor }) => !cursor || (order === 'booked') === (cursor.bookedAt !== undefined), {
      path: ['cursor'],
      ...fault('not_a_cursor', 'is from a page in another order'),
    }),
) {}

export class LedgerList extends createZodDto(listOf(EntryView).extend({ stale: Stale })) {}

export const Reason = text(500).describe('Shown in the ledger.');

export const Note = text(500).optional().describe('For staff. A user token can neither set nor see it.');

export const Price = z
  .int()
  .min(0)
  .optional()
  .describe('The price that the member was shown. Another one gets 409 `price_changed`.');

export class PointsBody extends createZodDto(
  z
    .strictObject({
      amount: z
        .int()
        .min(-1e12)
        .max(1e12)
        .refine((amount) => amount !== 0, fault('zero', 'must not be 0'))
        .describe('A negative amount spends.'),
      reason: Reason,
      note: Note,
    })
    .meta({ example: { amount: 20, reason: 'Welcome' } }),
) {}

export class EntryPath extends createZodDto(z.object({ entryId: z.string().describe("The entry's id.") })) {}

export class RefundBody extends createZodDto(
  z
    .strictObject({
      amount: z.int().min(1).max(1e12).optional().describe('By default all that is left.'),
      reason: Reason,
      note: Note,
    })
    .meta({ example: { reason: 'Order cancelled' } }),
) {}

export class EntryAnswer extends createZodDto(z.object({ entry: EntryView, member: MemberView })) {}

export const PointsBatchItem = z.strictObject({
  userId: UserIdInput,
  ...PointsBody.schema.shape,
  idempotencyKey: text(255).optional().describe("By default the request's. Keys are each member's own."),
});

export class PointsBatchBody extends createZodDto(
  batchOf(PointsBatchItem).meta({ example: { items: [{ userId: 'ann', amount: 20, reason: 'Anniversary' }] } }),
) {}

export class PointsBatchAnswer extends createZodDto(
  z.object({ items: z.array(z.union([EntryAnswer.schema.extend({ status: z.literal('entered') }), Refused])) }),
) {}
