import { dayRange, DayText, listOf, SlicePage } from '@daymark/http';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

const MAX_DAYS = 3660;

export class RangeQuery extends createZodDto(dayRange(MAX_DAYS)) {}
export class RangePageQuery extends createZodDto(dayRange(MAX_DAYS).safeExtend(SlicePage)) {}
export class PageQuery extends createZodDto(z.strictObject(SlicePage)) {}

export class DailyList extends createZodDto(
  listOf(z.object({ day: DayText, members: z.int(), newMembers: z.int() })),
) {}

export class Active extends createZodDto(
  z.object({
    any: z.int().describe('Members with a check-in on any day of the range.'),
    every: z.int().describe('Members with a check-in on every day of it.'),
  }),
) {}

export class RetentionList extends createZodDto(
  listOf(
    z.object({
      day: DayText,
      size: z.int().describe('Members whose first day it was.'),
      returned: z
        .object({ 1: z.int(), 7: z.int(), 30: z.int() })
        .describe('How many checked in exactly that many days later.'),
    }),
  ),
) {}

export class StreakList extends createZodDto(
  listOf(
    z.object({ streak: z.int().describe('In the periods of `streakBy`: days, weeks or months.'), members: z.int() }),
  ),
) {}
