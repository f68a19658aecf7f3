import type { ColumnOptions, Header } from './columns';
import { openCsv } from './csv-table';
import { faultAt, type RowFault } from './import-fault';
import { openJsonLines } from './json-table';

/** How far down the header may stand. */
const HEAD_CHARACTERS = 64 * 1024;

/** Opens the file anew for each pass. */
export type Source = () => AsyncIterable<Uint8Array>;

export interface Row {
  readonly line: number;
  readonly cells: readonly string[];
  /** Why the row cannot be split into cells. */
  readonly fault?: RowFault;
}

export interface Table {
  readonly header: Header;
  readonly headerLine: number;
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
  if (head.trim() === '') throw faultAt(1, 'empty_file', 'there is nothing: the file is empty.');
  if (/^\s*\[\s*[{\]]/.test(head))
    throw faultAt(1, 'json_array', 'a JSON array begins. Write one object a line, as jq -c ".[]" does.');
  return /^\s*\{/.test(head) ? openJsonLines(text, options) : openCsv(head, text, options);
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
      'wrong_encoding',
      `there are bytes that are not ${decoder.encoding}. Save the file as UTF-8 CSV, or name its encoding, such as encoding=gb18030 or encoding=utf-16le.`,
      { encoding: decoder.encoding },
    );
  };
  for await (const piece of bytes) yield checked(decoder.decode(piece, { stream: true }));
  yield checked(decoder.decode());
}
