import { DayText } from '@daymark/common';
import { MarksExport } from '@daymark/marks';
import { EntryView, MemberView } from '@daymark/member';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

export class MemberExport extends createZodDto(
  MarksExport.extend({
    member: MemberView,
    days: z
      .array(z.object({ day: DayText, state: z.enum(['checked', 'made_up', 'frozen']) }))
      .describe('Oldest first. Excused days are in the ledger.'),
    ledger: z.array(EntryView).describe('Latest day first.'),
  }),
) {}
