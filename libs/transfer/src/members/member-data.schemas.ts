import { EngagementExport } from '@daymark/engagement';
import { EventView } from '@daymark/events';
import { DayText, UserIdInput } from '@daymark/http';
import { Note } from '@daymark/reward';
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
    events: z.array(EventView).describe('Those of the last 7 days, which is all that is kept. Oldest first.'),
  }),
) {}

export class MergeBody extends createZodDto(
  z
    .strictObject({ from: UserIdInput.describe('The guest, who reads as zeros afterwards.'), note: Note })
    .meta({ example: { from: 'guest-1' } }),
) {}
