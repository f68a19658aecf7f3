import { remember } from '@daymark/rules';
import { isLosslessNumber, parse } from 'lossless-json';
import { nameKey } from './column-names';
import { Header, type ColumnOptions } from './columns';
import { faultAt, quoted, RowFault } from './import-fault';
import { csvOptions, MAX_COLUMNS, noHeader, recordsIn } from './records';
import type { Row, Table } from './table';

/** How many lines are searched for the names of fields. */
const HEAD_LINES = 1000;

interface JsonLine {
  readonly line: number;
  readonly fields: [name: string, value: unknown][];
  readonly fault?: RowFault;
}

export async function openJsonLines(text: () => AsyncIterable<string>, options: ColumnOptions): Promise<Table> {
  const names = await fieldNames(text());
  const header = Header.in(names, options);
  if (!header) throw noHeader(names.join(), options);
  const indexes = new Map(names.map((name, index) => [nameKey(name), index]));
  const indexOf = remember((name: string) => indexes.get(nameKey(name)) ?? -1);
  const wouldBeRead = remember((name: string) => {
    const alone = new Header([name], options);
    return alone.marks().length > 0 || Object.values(alone.columns).includes(0);
  });

  async function* rows(): AsyncIterable<Row> {
    for await (const { line, fields, fault } of jsonLines(text())) {
      const cells: string[] = [];
      for (const [name, value] of fields) if (indexOf(name) >= 0) cells[indexOf(name)] = cellOf(value);
      const late = fields.find(([name, value]) => indexOf(name) < 0 && cellOf(value) !== '' && wouldBeRead(name));
      yield { line, cells, fault: late ? lateField(late[0]) : fault };
    }
  }
  return { header, headerLine: 1, separator: null, rows };
}

/** Writers leave out empty fields, so the first object may not show them all. */
async function fieldNames(text: AsyncIterable<string>): Promise<string[]> {
  const names = new Map<string, string>();
  for await (const { line, fields, fault } of jsonLines(text)) {
    if (fault && names.size === 0) throw faultAt(line, fault.code, fault.message, fault.params);
    for (const [name] of fields) names.set(nameKey(name), name);
    if (names.size > MAX_COLUMNS) throw faultAt(line, 'row_too_long', `there are over ${MAX_COLUMNS} fields.`);
    if (line >= HEAD_LINES) break;
  }
  return [...names.values()];
}

async function* jsonLines(text: AsyncIterable<string>): AsyncIterable<JsonLine> {
  for await (const { line, cells } of recordsIn(text, { ...csvOptions('\0'), quote: false })) {
    const json = cells.join('\0').trim();
    if (json !== '') yield parseLine(json, line);
  }
}

/** Keeps numbers as their digits, since a 19-digit id does not fit a double. */
function parseLine(json: string, line: number): JsonLine {
  try {
    if (json.startsWith('{')) return { line, fields: Object.entries(parse(json) as object) };
  } catch {
    // Reported below.
  }
  const message = `${quoted(json)} is not a JSON object. Write one whole object a line.`;
  return { line, fields: [], fault: new RowFault('not_json', message, { value: json }) };
}

function lateField(column: string): RowFault {
  return new RowFault(
    'late_field',
    `the field ${quoted(column)} is new, and the first ${HEAD_LINES} lines tell which are read. Add it to line 1, as null.`,
    { column },
  );
}

/** A list or an object is no value, and reads as a missing one. */
function cellOf(value: unknown): string {
  if (isLosslessNumber(value)) return value.value;
  return typeof value === 'string' || typeof value === 'boolean' ? String(value) : '';
}
