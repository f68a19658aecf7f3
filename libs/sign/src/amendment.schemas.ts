import { DayInput } from '@daymark/http';
import { Note } from '@daymark/reward';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

export class MakeUpBody extends createZodDto(
  z
    .strictObject({
      day: DayInput,
      payWith: z
        .enum(['points', 'card', 'external'])
        .default('points')
        .describe('`external`: the app has charged its own wallet.'),
      free: z.boolean().default(false).describe('No price, window or quota.'),
      note: Note,
    })
    .meta({ example: { day: '2027-03-01', payWith: 'points' } }),
) {}

export class CardsBody extends createZodDto(
  z.strictObject({ count: z.int().min(1).max(10_000), note: Note }).meta({ example: { count: 1 } }),
) {}
