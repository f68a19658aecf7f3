import { DayText, InstantText, MonthText } from '@daymark/http';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

const State = z.enum(['up', 'down']);

const TaskView = z.object({
  name: z.string(),
  description: z.string(),
  schedule: z.string().describe('The pause between runs, such as `every 200 ms`, or a cron expression in UTC.'),
  thread: z.enum(['main', 'worker']),
  lastRunAt: InstantText.nullable().describe('When the last run ended, in real time.'),
  isFailing: z.boolean().describe('Whether the last run failed.'),
  lastError: z
    .object({ at: InstantText, detail: z.string().nullable().describe('For the admin key only.') })
    .nullable(),
});

export class StatusAnswer extends createZodDto(
  z.object({
    now: InstantText.describe("On the program's clock."),
    today: DayText.describe("In the program's zone."),
    nextDayAt: InstantText,
    zoneRules: z.string().describe('The release of the IANA time zone database that decides the days, such as 2026f.'),
    stores: z.object({ redis: State, mysql: State }),
    outbox: z.object({ backlog: z.int(), lagSeconds: z.number() }).describe('Of all programs.'),
    journal: z.object({ entries: z.int(), isWritable: z.boolean() }).describe('Of the replica that answers.'),
    archive: z.object({
      through: MonthText.describe('The latest month that the month-end job has finished.'),
      isDue: z.boolean().describe('Whether a later month has ended in every zone.'),
    }),
    mismatches: z.int().nullable().describe('What the latest verify found. Null while MySQL is away.'),
    tasks: z.array(TaskView).describe('The background work of the replica that answers.'),
  }),
) {}
