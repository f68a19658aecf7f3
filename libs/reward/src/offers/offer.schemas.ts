import { DayText, listOf, SlicePage } from '@daymark/http';
import { COUNTERS } from '@daymark/rules';
import { BoostView, Choices, GoodsFields, Stale, ZoneQuery } from '@daymark/views';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

export class OfferQuery extends createZodDto(ZoneQuery.schema.extend(SlicePage)) {}

export class CycleList extends createZodDto(
  listOf(
    z.object({
      position: z.int(),
      state: z
        .enum(['done', 'today', 'ahead'])
        .describe("`today` is what today's check-in will pay, and then turns `done`."),
      day: DayText.optional().describe('When it was done, or will be if the member misses no day.'),
      newcomer: z.literal(true).optional().describe("The strip is the newcomer's."),
      points: z.int().optional(),
      min: z.int().optional(),
      max: z.int().optional(),
      ...GoodsFields,
      oneOf: Choices,
      boost: BoostView,
      paid: z
        .int()
        .optional()
        .describe('The points that a position which is done did pay. Absent while MySQL is away.'),
      given: z.object(GoodsFields).optional().describe('What else it gave.'),
    }),
  ).extend({ stale: Stale }),
) {}

export class BonusList extends createZodDto(
  listOf(
    z.object({
      kind: z.enum(['milestone', 'weekly', 'monthly']),
      by: z.enum(COUNTERS),
      target: z.int().describe('The streak, or the number of days, that earns it.'),
      progress: z.int().describe('How far the member has come.'),
      until: DayText.optional().describe('The last day of the week or the month.'),
      points: z.int(),
      ...GoodsFields,
    }),
  ).extend({ stale: Stale }),
) {}
