import { DayInput } from '@daymark/http';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

export class ExportQuery extends createZodDto(
  z.strictObject({
    contents: z.enum(['days', 'balances', 'ledger']).default('days'),
    format: z.enum(['csv', 'jsonl']).default('csv'),
    since: DayInput.optional().describe('Only members who changed on this day or later, each with all their rows.'),
  }),
) {}
