import { fault } from '@daymark/common';
import { BACKWARD_RANGE, dayRange, DayText, listOf, MonthInput, MonthText, SlicePage } from '@daymark/http';
import { DAY_STATES, WEEKDAYS } from '@daymark/rules';
import { MemberView, Stale } from '@daymark/views';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

const MAX_TREND_MONTHS = 1200;

const DayView = z.object({
  day: DayText,
  state: z.enum(DAY_STATES),
  willBeExcused: z.literal(true).optional().describe('On an open day that needs no check-in.'),
});
export type DayView = z.infer<typeof DayView>;

export class MemberAnswer extends createZodDto(MemberView.extend({ stale: Stale })) {}

export class DayAnswer extends createZodDto(DayView.extend({ stale: Stale })) {}

export const MonthPath = z.object({ month: MonthInput });
export class CalendarAnswer extends createZodDto(
  z.object({ month: MonthText, count: z.int(), days: z.array(DayView), stale: Stale }),
) {}

export class TrendQuery extends createZodDto(
  z
    .strictObject({ from: MonthInput, to: MonthInput, ...SlicePage })
    .refine(({ from, to }) => !(to < from), BACKWARD_RANGE)
    .refine(({ from, to }) => !(to - from >= MAX_TREND_MONTHS), {
      path: ['to'],
      ...fault('range_too_long', `makes a range of over ${MAX_TREND_MONTHS} months`, {
        max: MAX_TREND_MONTHS,
        unit: 'month',
      }),
    }),
) {}
export class TrendList extends createZodDto(
  listOf(z.object({ month: MonthText, count: z.int() })).extend({ stale: Stale }),
) {}

const Tally = z.object({ count: z.int(), missed: z.int().describe("From the member's first day on.") });

export class WeekdaysQuery extends createZodDto(dayRange(36_600)) {}
export class WeekdaysAnswer extends createZodDto(
  Tally.extend({
    weekdays: z.array(Tally.extend({ weekday: z.enum(WEEKDAYS) })).describe('Monday first.'),
    stale: Stale,
  }),
) {}

const EndingView = z.object({
  streak: z.int(),
  firstDay: DayText,
  lastDay: DayText,
  frozenDays: z.array(DayText).describe('The days after `lastDay` that freezes still covered.'),
  missedDay: DayText.describe('The day that ended it.'),
  missedThrough: DayText.describe('The last missed day before the next streak, or before today.'),
  missedDays: z.int().describe('How many days from `missedDay` to `missedThrough` are missed.'),
});
export type EndingView = z.infer<typeof EndingView>;

export class EndingAnswer extends createZodDto(
  z.object({ ending: EndingView.nullable().describe('Null if no streak has ended.'), stale: Stale }),
) {}
export class EndingsQuery extends createZodDto(z.strictObject(SlicePage)) {}
export class EndingList extends createZodDto(listOf(EndingView).extend({ stale: Stale })) {}
