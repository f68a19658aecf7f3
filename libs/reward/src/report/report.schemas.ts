import { dayRange, DayText, listOf, SlicePage } from '@daymark/http';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

const MAX_DAYS = 3660;

export class PointsReportQuery extends createZodDto(dayRange(MAX_DAYS).safeExtend(SlicePage)) {}

const Figures = z.object({
  opening: z.int().describe('The sum of all balances at the start.'),
  issued: z.int().describe('Rewards, grants and opening balances.'),
  refunded: z.int(),
  spent: z.int().describe('Spends, freezes and make-ups.'),
  revoked: z.int().describe('Revokes and undos.'),
  expired: z.int(),
  erased: z.int().describe('What members held when they were erased.'),
  closing: z.int().describe('The sum of all balances at the end.'),
});
export type Figures = z.infer<typeof Figures>;

export class PointsReport extends createZodDto(
  Figures.extend(listOf(z.object({ day: DayText, ...Figures.shape })).shape),
) {}
