/** Spreadsheets keep 15 digits of a number. */
const FIRST_ROUNDED = 1e15;
/** Without it, Excel reads a file in the computer's own encoding. */
const BYTE_ORDER_MARK = '\uFEFF';

/** What a spreadsheet would run or round gets a `'` before it, as in the service's exports. */
function cellOf(value: string | number): string {
  if (typeof value === 'number') return Math.abs(value) < FIRST_ROUNDED ? String(value) : `'${value}`;
  const text = /^[\s=+\-@]/.test(value) ? `'${value}` : value;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export function toCsv(rows: readonly (readonly (string | number)[])[]): Blob {
  return new Blob([BYTE_ORDER_MARK, ...rows.map((row) => `${row.map(cellOf).join(',')}\r\n`)], { type: 'text/csv' });
}
