import { fault, TimeZone } from '@daymark/common';
import { Flag, text } from '@daymark/http';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';
import { orderIn } from './reading/dates';
import { parseStatusValues } from './reading/day-status';
import { CONTENTS, type LayoutDescription } from './reading/layout';

function isEncoding(label: string): boolean {
  try {
    return new TextDecoder(label).encoding !== '';
  } catch {
    return false;
  }
}

export class ImportQuery extends createZodDto(
  z.strictObject({
    dryRun: Flag.describe('Checks the file and counts, but stores nothing.'),
    encoding: z
      .string()
      .refine(isEncoding, fault('wrong_format', 'must be an encoding such as utf-8, gb18030 or utf-16le'))
      .default('utf-8'),
    timeZone: TimeZone.optional().describe("The zone of times that have no offset. By default the program's."),
    userColumn: text(200).optional().describe("The column's name, or its number if the file has no header."),
    dateColumn: text(200).optional(),
    streakColumn: text(200).optional().describe('In a file with one row a user, the days in a row.'),
    totalColumn: text(200).optional().describe('In a file with one row a user, the days in all.'),
    statusColumn: text(200).optional().describe('The column that tells whether a row is a check-in.'),
    statusValues: text(1000)
      .refine(
        (values) => parseStatusValues(values) !== null,
        fault(
          'not_status_values',
          'must pair values with checked, made_up, frozen, excused or missed, such as 1:checked,0:missed',
        ),
      )
      .optional()
      .describe('What the values of the status column mean, such as `1:checked,2:made_up,0:missed`.'),
    ignoreColumns: text(1000).optional().describe('Columns that say nothing about a row, with commas between them.'),
    dateFormat: text(50)
      .refine(
        (format) => orderIn(format) !== undefined,
        fault('wrong_format', 'must give an order, such as DD/MM/YYYY, MM/DD/YYYY or YY-MM-DD'),
      )
      .optional()
      .describe('The order of day, month and year, where the dates leave it open.'),
    contents: z.enum(CONTENTS).optional().describe('What the file holds, where its header and rows leave that open.'),
  }),
) {}

/** What reading a whole file has found. */
export interface Survey extends LayoutDescription {
  /** The first rows, as they were understood. */
  readonly sample: readonly object[];
  readonly rows: number;
  readonly skipped: number;
  /** Member-days, or balances, in the rows that were not skipped. */
  readonly found: number;
}
