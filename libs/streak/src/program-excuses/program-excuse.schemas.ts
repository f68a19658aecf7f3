import { DayText, formatInstant, InstantText, listOf, SlicePage } from '@daymark/http';
import type { ProgramExcuse } from '@daymark/program';
import { formatDay } from '@daymark/rules';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

const ProgramExcuseView = z
  .object({
    id: z.string(),
    from: DayText,
    to: DayText,
    reason: z.string(),
    note: z.string().optional(),
    at: InstantText,
    by: z.string(),
  })
  .meta({ id: 'ProgramExcuse' });

export class ProgramExcuseAnswer extends createZodDto(ProgramExcuseView.extend({})) {}
export class ProgramExcuseList extends createZodDto(listOf(ProgramExcuseView)) {}
export class ProgramExcuseQuery extends createZodDto(z.strictObject(SlicePage)) {}
export class ProgramExcusePath extends createZodDto(z.object({ excuseId: z.string() })) {}

export function showExcuse({ id, from, to, reason, note, at, by }: ProgramExcuse): ProgramExcuseAnswer {
  return { id, from: formatDay(from), to: formatDay(to), reason, note, at: formatInstant(at), by };
}
