import { text, TimeZone } from '@daymark/common';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';
import type { FileKind } from './reading/columns';
import { orderIn } from './reading/dates';

function isEncoding(label: string): boolean {
  try {
    return new TextDecoder(label).encoding !== '';
  } catch {
    return false;
  }
}

export class ImportQuery extends createZodDto(
  z.strictObject({
    dryRun: z
      .stringbool({ truthy: ['', 'true', '1', 'yes'], falsy: ['false', '0', 'no'] })
      .default(false)
      .describe('Checks the file and counts, but stores nothing.'),
    encoding: z.string().refine(isEncoding, 'must be an encoding such as utf-8, gb18030 or utf-16le').default('utf-8'),
    timeZone: TimeZone.optional().describe("The zone of times that have no offset. By default the program's."),
    userColumn: text(200).optional().describe("The column's name, or its number if the file has no header."),
    dateColumn: text(200).optional(),
    dateFormat: text(50)
      .refine(
        (format) => orderIn(format) !== undefined,
        'must give an order, such as DD/MM/YYYY, MM/DD/YYYY or YY-MM-DD',
      )
      .optional()
      .describe('The order of day, month and year, where the dates leave it open.'),
    contents: z.enum(['days', 'balances']).optional().describe('By default, a file with a date column holds days.'),
  }),
) {}

/** What reading a whole file has found. */
export interface Survey {
  readonly kind: FileKind;
  /** The header's names of the columns that were read. */
  readonly columns: Record<string, string>;
  readonly rows: number;
  readonly skipped: number;
  /** Member-days, or balances, in the rows that were not skipped. */
  readonly found: number;
}
