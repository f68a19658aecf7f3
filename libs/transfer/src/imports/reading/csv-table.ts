import { parse } from 'csv-parse/sync';
import { Header, type ColumnOptions } from './columns';
import { looksLikeDate } from './dates';
import { quoted, RowFault } from './import-fault';
import { csvOptions, LINE_END, noHeader, recordsIn } from './records';
import type { Row, Table } from './table';

const SEPARATORS = [',', ';', '\t', '|', '，'];
/** How many rows of titles may stand above the header. */
const MAX_TITLE_ROWS = 200;

/** The separator is the one that gives a header. */
export function openCsv(head: string, text: () => AsyncIterable<string>, options: ColumnOptions): Table {
  const numbered = Header.numbered(options);
  for (const separator of SEPARATORS) {
    // The head may end inside a quoted cell.
    const records = parse(head, { ...csvOptions(separator), skip_records_with_error: true, to: MAX_TITLE_ROWS });
    for (const [index, record] of records.entries()) {
      if (record.length < 2) continue;
      const header =
        numbered ??
        Header.in(
          record.map((cell) => cell.trim()),
          options,
        );
      if (!header) continue;
      const headerLine = records.slice(0, index).join('\n').split(LINE_END).length + Math.min(index, 1);
      const rows = (): AsyncIterable<Row> => csvRows(text(), separator, header, numbered ? 0 : headerLine);
      return { header, headerLine, separator, rows };
    }
  }
  throw noHeader(head.trimStart().split(LINE_END, 1).join(''), options);
}

/** `headerLine` is 0 if the file has no header. */
async function* csvRows(
  text: AsyncIterable<string>,
  separator: string,
  header: Header,
  headerLine: number,
): AsyncIterable<Row> {
  const { names } = header;
  for await (const { line, cells: untrimmed } of recordsIn(text, csvOptions(separator))) {
    const cells = untrimmed.map((cell) => cell.trim());
    const width = cells.findLastIndex((cell) => cell !== '') + 1;
    // Files that were joined repeat their header.
    if (line <= headerLine || width === 0 || names.every((name, index) => cells[index] === name)) continue;
    // A table copied from a chat or a wiki keeps its code fence.
    if (width === 1 && cells[0] === '```') continue;
    if (untrimmed.some((cell, index) => swallowsRows(cell, index, separator, header))) {
      const message =
        'a quote opens a cell that takes in the rows below. Remove it, or put quotes round the cell and double it.';
      yield { line, cells: [], fault: new RowFault('stray_quote', message) };
    } else if (headerLine > 0 && width > names.length) {
      const message = `there are ${width} cells, and the header has ${names.length}. Put quotes round a cell that contains ${quoted(separator)}.`;
      yield {
        line,
        cells: [],
        fault: new RowFault('too_many_cells', message, { cells: width, columns: names.length, separator }),
      };
    } else yield { line, cells };
  }
}

/** Two stray quotes can make valid CSV, so a note of several lines is told from swallowed rows by what the lines hold. */
function swallowsRows(cell: string, column: number, separator: string, { columns }: Header): boolean {
  if (!/[\r\n]/.test(cell)) return false;
  const { date, lastDate, month, points, zone, streak } = columns;
  return (separator.repeat(column) + cell).split(LINE_END).some((line) => {
    const cells = line.split(separator).map((one) => one.replaceAll('"', '').trim());
    const at = (index = -1): string => (cells.length > 1 && cells[index]) || '';
    const day = date ?? lastDate;
    if (day !== undefined) return looksLikeDate(at(day));
    return [month, points, streak].some((index) => /^\d[\d.,/-]*$/.test(at(index))) || at(zone).includes('/');
  });
}
