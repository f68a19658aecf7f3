import { InstantText, MonthText } from '@daymark/common';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

export const JobRequest = z.strictObject({
  kind: z.enum(['archive']),
  month: MonthText.optional().describe('For `archive`: the last month to archive.'),
});
export type JobRequest = z.infer<typeof JobRequest>;

export class JobBody extends createZodDto(JobRequest) {}
export class JobPath extends createZodDto(z.object({ id: z.string() })) {}

export class JobAnswer extends createZodDto(
  z.object({
    id: z.string(),
    kind: z.string(),
    state: z.enum(['running', 'done', 'failed']),
    progress: z.number().describe('From 0 to 1.'),
    result: z.record(z.string(), z.unknown()).nullable(),
    error: z.object({ code: z.string(), detail: z.string() }).nullable(),
    createdAt: InstantText,
  }),
) {}
