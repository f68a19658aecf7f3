import { stringify } from 'csv-stringify/sync';
import { TOTAL_ROW } from '../imports/reading/cells';
import type { Cell } from './export-rows';
import type { ExportQuery } from './export.schemas';

const USERS_TEXT = ['user_id', 'item', 'reason', 'by', 'note'];
/** Short whole numbers, and text that begins with a letter and is neither a truth value nor a date. */
const SAFE_IN_A_SPREADSHEET =
  /^(?:[1-9]\d{0,10}$|(?!(?:true|false|null|nan|n\/a)$|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d)\p{L})/iu;

interface Format {
  readonly type: string;
  readonly head: (columns: readonly string[]) => string;
  readonly body: (columns: readonly string[], rows: readonly Cell[][]) => string;
}

/**
 * A leading apostrophe keeps a spreadsheet from running a cell as a formula, or rewriting it as a number or a date.
 * It also keeps an import from taking a user for a row of sums.
 */
function keepAsText(cell: Cell): Cell {
  return typeof cell === 'string' && (!SAFE_IN_A_SPREADSHEET.test(cell) || TOTAL_ROW.test(cell)) ? `'${cell}` : cell;
}

export const FORMATS: Record<ExportQuery['format'], Format> = {
  csv: {
    type: 'text/csv; charset=utf-8',
    // Without the byte order mark, Excel takes UTF-8 for the local code page.
    head: (columns) => stringify([columns], { bom: true }),
    body: (columns, rows) => {
      const isUsersText = columns.map((name) => USERS_TEXT.includes(name));
      // A spreadsheet may be set to split at these too.
      return stringify(
        rows.map((row) => row.map((cell, index) => (isUsersText[index] ? keepAsText(cell) : cell))),
        { quoted_match: /[;\t\r\n]/ },
      );
    },
  },
  jsonl: {
    type: 'application/x-ndjson',
    head: () => '',
    body: (columns, rows) =>
      rows
        .map(
          (row) => `${JSON.stringify(Object.fromEntries(columns.map((name, index) => [name, row[index] ?? null])))}\n`,
        )
        .join(''),
  },
};
