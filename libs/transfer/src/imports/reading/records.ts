import { pipeline, Readable } from 'node:stream';
import { ignore } from '@daymark/common';
import { CsvError, parse, type Options } from 'csv-parse';
import type { ColumnOptions } from './columns';
import { faultAt, quoted, type ImportFault } from './import-fault';
import type { Row } from './table';

const MAX_ROW_CHARACTERS = 1024 * 1024;
/** More than a spreadsheet has. */
export const MAX_COLUMNS = 20_000;
export const LINE_END = /\r\n?|\n/g;

export function csvOptions(delimiter: string): Options {
  return {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    max_record_size: MAX_ROW_CHARACTERS,
    // The size above leaves separators out. Past this many they are part of a cell, and so count.
    ignore_last_delimiters: MAX_COLUMNS,
    relax_column_count: true,
    relax_quotes: true,
    ltrim: true,
  };
}

/** Each record with the line on which it begins. */
export async function* recordsIn(text: AsyncIterable<string>, options: Options): AsyncIterable<Row> {
  let nextLine = 1;
  const numbered = (cells: string[]): Row => {
    const line = nextLine;
    nextLine = cells.reduce((sum, cell) => sum + (cell.match(LINE_END)?.length ?? 0), line + 1);
    return { line, cells };
  };
  try {
    // Not `compose`, which can throw an uncaught error when its reader stops early.
    yield* pipeline(Readable.from(text), parse({ ...options, on_record: numbered } as unknown as Options), ignore);
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw error.code === 'CSV_QUOTE_NOT_CLOSED'
      ? faultAt(
          nextLine,
          'stray_quote',
          'a quote is not closed. Remove it, or put quotes round the cell and double it.',
        )
      : faultAt(nextLine, 'row_too_long', 'the row is longer than a million characters, or a quote is not closed.');
  }
}

export function noHeader(firstLine: string, { userColumn, dateColumn }: ColumnOptions): ImportFault {
  const user = userColumn === undefined ? 'a user column such as user_id' : `the column ${quoted(userColumn)}`;
  const date = dateColumn === undefined ? 'a date or points column' : `the column ${quoted(dateColumn)}`;
  return faultAt(
    1,
    'no_header',
    `and below it, no header has ${user} and ${date}. The file begins ${quoted(firstLine)}. ` +
      'Name the columns with userColumn and dateColumn, or give their numbers if there is no header.',
    { value: firstLine },
  );
}
