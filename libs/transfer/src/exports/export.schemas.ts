import { addFault, fault } from '@daymark/common';
import { DayInput } from '@daymark/http';
import { LedgerFilterFields, refuseBackwardRange } from '@daymark/views';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

export class ExportQuery extends createZodDto(
  z
    .strictObject({
      contents: z.enum(['days', 'balances', 'ledger']).default('days'),
      format: z.enum(['csv', 'jsonl']).default('csv'),
      since: DayInput.optional().describe('Only members who changed on this day or later, each with all their rows.'),
      ...LedgerFilterFields,
    })
    .superRefine(refuseBackwardRange)
    .superRefine((query, context) => {
      for (const name of ['from', 'to', 'kind'] as const) {
        if (query.contents !== 'ledger' && query[name] !== undefined)
          addFault(context, fault('not_applicable', 'applies only to contents=ledger'), [name]);
      }
    }),
) {}
