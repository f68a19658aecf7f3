import { DayText, InstantText, MonthText } from '@daymark/http';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

const State = z.enum(['up', 'down']);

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
  }),
) {}
