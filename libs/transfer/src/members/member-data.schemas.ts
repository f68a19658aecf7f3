import { EngagementExport } from '@daymark/engagement';
import { DayText } from '@daymark/http';
import { EntryView, MemberView } from '@daymark/views';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

export class MemberExport extends createZodDto(
  EngagementExport.extend({
    member: MemberView,
    days: z
      .array(z.object({ day: DayText, state: z.enum(['checked', 'made_up', 'frozen']) }))
      .describe('Oldest first. Excused days are in the ledger.'),
    ledger: z.array(EntryView).describe('Latest day first.'),
  }),
) {}
