import { pipeline, Readable } from 'node:stream';
import { ignore } from '@daymark/common';
import { remember } from '@daymark/rules';
import { CsvError, parse, type Options } from 'csv-parse';
import { parse as parseAll } from 'csv-parse/sync';
import { isLosslessNumber, parse as parseJson } from 'lossless-json';
import { doubledColumn, layoutOf, nameKey, numberedLayout, type ColumnOptions, type Layout } from './columns';
import { faultAt, ImportFault, quoted } from './import-fault';

const SEPARATORS = [',', ';', '\t', '|', '，'];
/** How far down the header may stand. */
const HEAD_CHARACTERS = 64 * 1024;
const MAX_ROW_CHARACTERS = 1024 * 1024;
/** How many JSON lines are searched for the names of fields. */
const HEAD_LINES = 1000;

/** Opens the file anew for each pass. */
export type Source = () => AsyncIterable<Uint8Array>;

export interface Row {
  readonly line: number;
  readonly cells: readonly string[];
}

export interface Table {
  readonly layout: Layout;
  /** Null for JSON Lines, whose values no spreadsheet has touched. */
  readonly separator: string | null;
  /** The rows below the header, without the empty ones. */
  readonly rows: () => AsyncIterable<Row>;
}

export async function openTable(
  source: Source,
  options: ColumnOptions & { readonly encoding: string },
): Promise<Table> {
  const text = (): AsyncIterable<string> => decode(source(), options.encoding);
  let head = '';
  for await (const piece of text()) if ((head += piece).length >= HEAD_CHARACTERS) break;
  head = head.slice(0, HEAD_CHARACTERS);
  if (head.trim() === '') throw new ImportFault('The file is empty.');
  if (/^\s*\[\s*[{\]]/.test(head))
    throw new ImportFault('The file is a JSON array. Write one object a line, as jq -c ".[]" does.');

  const table = /^\s*\{/.test(head) ? await openJsonLines(text, options) : openCsv(head, text, options);
  const doubled = doubledColumn(table.layout);
  if (doubled !== undefined) throw new ImportFault(`Two columns are called ${quoted(doubled)}. Rename or remove one.`);
  return table;
}

async function* decode(bytes: AsyncIterable<Uint8Array>, encoding: string): AsyncIterable<string> {
  const decoder = new TextDecoder(encoding);
  let line = 1;
  let endsInReturn = false;
  const checked = (text: string): string => {
    // The decoder writes U+FFFD for bytes that it cannot read, and that tells where they are.
    const bad = text.indexOf('\uFFFD');
    line += (
      text.slice(endsInReturn && text.startsWith('\n') ? 1 : 0, bad < 0 ? undefined : bad).match(/\r\n?|\n/g) ?? []
    ).length;
    endsInReturn = text.endsWith('\r');
    if (bad < 0) return text;
    throw faultAt(
      line,
      `there are bytes that are not ${decoder.encoding}. Save the file as UTF-8 CSV, or name its encoding, such as encoding=gb18030 or encoding=utf-16le.`,
    );
  };
  for await (const piece of bytes) yield checked(decoder.decode(piece, { stream: true }));
  yield checked(decoder.decode());
}

function noHeader(firstLine: string, { userColumn, dateColumn }: ColumnOptions): ImportFault {
  const user = userColumn === undefined ? 'a user column such as user_id' : `the column ${quoted(userColumn)}`;
  const date = dateColumn === undefined ? 'a date or points column' : `the column ${quoted(dateColumn)}`;
  return new ImportFault(
    `No header has ${user} and ${date}. In line 1 and below, the file begins ${quoted(firstLine)}. ` +
      'Name the columns with userColumn and dateColumn, or give their numbers if there is no header.',
  );
}

function csvOptions(delimiter: string): Options {
  const leniency = { relax_column_count: true, relax_quotes: true, ltrim: true };
  return {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    max_record_size: MAX_ROW_CHARACTERS,
    info: true,
    ...leniency,
  };
}

interface CsvRecord {
  readonly record: string[];
  readonly info: { readonly lines: number; readonly records: number };
}

/** An error reaches whoever iterates. Not `compose`, which can throw an uncaught error when its reader stops early. */
function recordsIn(text: AsyncIterable<string>, options: Options): AsyncIterable<CsvRecord> {
  return pipeline(Readable.from(text), parse(options), ignore);
}

function openCsv(head: string, text: () => AsyncIterable<string>, options: ColumnOptions): Table {
  const numbered = numberedLayout(options);
  for (const separator of SEPARATORS) {
    // The head may end inside a quoted cell.
    const records = parseAll(head, {
      ...csvOptions(separator),
      skip_records_with_error: true,
    }) as unknown as CsvRecord[];
    for (const { record, info } of records.filter((found) => found.record.length > 1)) {
      const layout =
        numbered ??
        layoutOf(
          record.map((cell) => cell.trim()),
          options,
        );
      if (layout)
        return { layout, separator, rows: () => csvRows(text(), separator, layout, numbered ? 0 : info.records) };
    }
  }
  throw noHeader(
    head
      .trimStart()
      .split(/[\r\n]/, 1)
      .join(''),
    options,
  );
}

async function* csvRows(
  text: AsyncIterable<string>,
  separator: string,
  { header, columns }: Layout,
  skip: number,
): AsyncIterable<Row> {
  const { user = 0 } = columns;
  try {
    for await (const { record, info } of recordsIn(text, csvOptions(separator))) {
      const cells = record.map((cell) => cell.trim());
      const width = cells.findLastIndex((cell) => cell !== '') + 1;
      // Files that were joined repeat their header.
      const isHeader =
        header.length > 0 && cells[user] === header[user] && header.every((name, index) => cells[index] === name);
      if (info.records <= skip || width === 0 || isHeader) continue;
      if (header.length > 0 && width > header.length) {
        throw faultAt(
          info.lines,
          `there are ${width} cells, and the header has ${header.length}. Put quotes round a cell that contains ${quoted(separator)}.`,
        );
      }
      yield { line: info.lines, cells };
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw faultAt(
      Number(error.lines),
      'or above it, a quote is not closed, or a row is longer than a million characters.',
    );
  }
}

async function* jsonObjects(
  text: AsyncIterable<string>,
): AsyncIterable<{ line: number; object: Record<string, unknown> }> {
  const asLines = { ...csvOptions('\0'), quote: false, skip_empty_lines: true };
  try {
    for await (const { record, info } of recordsIn(text, asLines)) {
      const json = record.join('\0').trim();
      if (json !== '') yield { line: info.lines, object: parseObject(json, info.lines) };
    }
  } catch (error) {
    throw error instanceof CsvError ? faultAt(Number(error.lines), 'there are over a million characters.') : error;
  }
}

/** Keeps numbers as their digits, since a 19-digit id does not fit a double. */
function parseObject(json: string, line: number): Record<string, unknown> {
  try {
    if (json.startsWith('{')) return parseJson(json) as Record<string, unknown>;
  } catch {
    // Reported below.
  }
  throw faultAt(line, `${quoted(json)} is not a JSON object. Write one whole object a line.`);
}

function lateField(line: number, name: string): ImportFault {
  return faultAt(
    line,
    `the field ${quoted(name)} is new, and the first ${HEAD_LINES} lines tell which are read. Add it to line 1, as null.`,
  );
}

async function openJsonLines(text: () => AsyncIterable<string>, options: ColumnOptions): Promise<Table> {
  // Writers leave out empty fields, so the first object may not show them all.
  const names = new Map<string, string>();
  for await (const { line, object } of jsonObjects(text())) {
    for (const name of Object.keys(object)) names.set(nameKey(name), name);
    if (line >= HEAD_LINES) break;
  }
  const header = [...names.values()];
  const layout = layoutOf(header, options);
  if (!layout) throw noHeader(header.join(), options);
  const wouldBeRead = remember((name: string) =>
    Object.values(layoutOf([...header, name], options)?.columns ?? {}).includes(header.length),
  );

  async function* rows(): AsyncIterable<Row> {
    const indexes = new Map([...names.keys()].map((key, index) => [key, index]));
    const indexOf = remember((name: string) => indexes.get(nameKey(name)) ?? -1);
    for await (const { line, object } of jsonObjects(text())) {
      const cells: string[] = [];
      for (const [name, value] of Object.entries(object)) {
        if (indexOf(name) >= 0) cells[indexOf(name)] = cellOf(value);
        else if (wouldBeRead(name) && cellOf(value) !== '') throw lateField(line, name);
      }
      yield { line, cells };
    }
  }
  return { layout, separator: null, rows };
}

/** A list or an object is no value, and reads as a missing one. */
function cellOf(value: unknown): string {
  if (isLosslessNumber(value)) return value.value;
  return typeof value === 'string' || typeof value === 'boolean' ? String(value) : '';
}
