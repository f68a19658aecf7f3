import { DayInput, DayText } from '@daymark/http';
import { Note, Price, Reason } from '@daymark/reward';
import { Stale } from '@daymark/views';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

const Payment = {
  payWith: z
    .enum(['points', 'card', 'external'])
    .default('points')
    .describe('`external`: the app has charged its own wallet.'),
  free: z.boolean().default(false).describe('No price, window or quota.'),
  note: Note,
  price: Price,
  reason: Reason.optional(),
};

export class MakeUpBody extends createZodDto(
  z.strictObject({ day: DayInput, ...Payment }).meta({ example: { day: '2027-03-01', payWith: 'points' } }),
) {}

export class RepairBody extends createZodDto(z.strictObject(Payment).meta({ example: { payWith: 'points' } })) {}

export class RepairQuote extends createZodDto(
  z.object({
    days: z.array(DayText).describe('The missed days between the last ended streak and now.'),
    price: z.int(),
    streak: z.int().describe('The streak afterwards.'),
    stale: Stale,
  }),
) {}

export class CardsBody extends createZodDto(
  z.strictObject({ count: z.int().min(1).max(10_000), note: Note }).meta({ example: { count: 1 } }),
) {}
