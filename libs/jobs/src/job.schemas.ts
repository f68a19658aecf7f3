import { fault } from '@daymark/common';
import { Coded, cursorOf, InstantText, limitUpTo, listOf, MonthText } from '@daymark/http';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

const BadRow = z.object({
  line: z.int(),
  ...Coded,
  detail: z.string(),
});
export type BadRow = z.infer<typeof BadRow>;

const JobError = z.object({
  ...Coded,
  detail: z.string(),
  badRows: z.array(BadRow).readonly().optional().describe('The first 100 rows that an import could not read.'),
  badRowCount: z.int().optional(),
  layout: z.string().optional().describe('With the next two, how the file was read, as in a result.'),
  columns: z.record(z.string(), z.string()).optional(),
  ignoredColumns: z.array(z.string()).readonly().optional(),
});
export type JobError = z.infer<typeof JobError>;

export class JobBody extends createZodDto(
  z
    .strictObject({
      kind: z.enum(['archive', 'verify', 'repair', 'rebuild']),
      month: MonthText.optional().describe(
        'For `archive`, the last month to archive. For `verify` and `repair`, the only month to compare.',
      ),
    })
    .refine(({ kind, month }) => kind !== 'rebuild' || month === undefined, {
      path: ['month'],
      ...fault('not_applicable', 'does not apply to a rebuild, which covers the whole program'),
    })
    .meta({ example: { kind: 'verify' } }),
) {}

export class JobPath extends createZodDto(z.object({ id: z.string() })) {}

export class JobsQuery extends createZodDto(
  z.strictObject({ limit: limitUpTo(100, 20), cursor: cursorOf(z.tuple([z.int(), z.string()])) }),
) {}

const JobView = z
  .object({
    id: z.string(),
    kind: z.string(),
    nightly: z.boolean().describe('Whether Daymark started it by itself, as the verify of the day before.'),
    state: z.enum(['running', 'done', 'failed']),
    progress: z.number().describe('From 0 to 1.'),
    result: z.record(z.string(), z.unknown()).nullable(),
    error: JobError.nullable(),
    createdAt: InstantText,
  })
  .meta({ id: 'Job' });

export class JobAnswer extends createZodDto(JobView.extend({})) {}
export class JobList extends createZodDto(listOf(JobView)) {}
