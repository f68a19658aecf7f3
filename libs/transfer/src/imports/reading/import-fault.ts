import { JobFailure, shortened, type BadRow } from '@daymark/jobs';
import type { LayoutDescription } from './layout';

const MAX_LISTED_ROWS = 100;

/** Each has its words in apps/console/src/errors/row-words.ts. */
export const ROW_CODES = [
  'empty_file',
  'json_array',
  'wrong_encoding',
  'no_header',
  'no_such_column',
  'doubled_column',
  'unclear_column',
  'unclear_layout',
  'missing_column',
  'late_field',
  'not_json',
  'row_too_long',
  'too_many_cells',
  'stray_quote',
  'missing_user',
  'rewritten_user',
  'invalid_user',
  'total_row',
  'invalid_date',
  'unclear_date_order',
  'future_day',
  'invalid_range',
  'invalid_month',
  'invalid_bitmap',
  'bitmap_past_month',
  'count_differs',
  'invalid_number',
  'invalid_zone',
  'invalid_flag',
  'invalid_reminder',
  'invalid_expiries',
  'unclear_status',
  'unread_status',
  'mixed_activities',
  'unread_date',
  'missing_streak',
  'impossible_streak',
  'conflicting_rows',
] as const;
export type FaultCode = (typeof ROW_CODES)[number];

/** A fault of one row, whose line the reader adds. The message goes on from "In line 5, ". */
export class RowFault extends Error {
  constructor(
    readonly code: FaultCode,
    message: string,
    readonly params?: Record<string, string | number>,
  ) {
    super(message);
  }

  at(line: number): BadRow {
    const params = Object.entries(this.params ?? {}).map(([name, value]): [string, string | number] => [
      name,
      typeof value === 'string' ? shortened(value) : value,
    ]);
    const detail = `In line ${line}, ${this.message}`;
    return { line, code: this.code, params: this.params && Object.fromEntries(params), detail };
  }
}

/** Why a file cannot be imported, and what to do about it. */
export class ImportFault extends JobFailure {
  constructor(
    readonly badRows: readonly [BadRow, ...BadRow[]],
    readonly badRowCount = 1,
    private readonly reading?: LayoutDescription,
  ) {
    const others = badRowCount > 1 ? ` In all, ${badRowCount} rows cannot be read.` : '';
    super(422, 'unreadable_file', badRows[0].detail + others);
  }

  get particulars(): JobFailure['particulars'] {
    const { kind, ...columns } = this.reading ?? {};
    return { badRows: this.badRows, badRowCount: this.badRowCount, layout: kind, ...columns };
  }
}

/** A fault that the file cannot be read past. */
export function faultAt(line: number, ...fault: ConstructorParameters<typeof RowFault>): ImportFault {
  return new ImportFault([new RowFault(...fault).at(line)]);
}

/** Counts all bad rows, and keeps those that come first in the file. */
export class BadRows {
  private listed: BadRow[] = [];
  private count = 0;

  get isEmpty(): boolean {
    return this.count === 0;
  }

  add(row: BadRow): void {
    this.count++;
    if (row.line < (this.listed[MAX_LISTED_ROWS - 1]?.line ?? Infinity))
      this.listed = [...this.listed, row].sort((a, b) => a.line - b.line).slice(0, MAX_LISTED_ROWS);
  }

  throwIfAny(reading: LayoutDescription): void {
    const [first, ...others] = this.listed;
    if (first) throw new ImportFault([first, ...others], this.count, reading);
  }
}

export function quoted(value: string): string {
  return JSON.stringify(shortened(value));
}
