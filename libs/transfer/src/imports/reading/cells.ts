import { findZone } from '@daymark/common';
import { isUserId, USER_ID_RULE } from '@daymark/http';
import { countBits, firstDayOf, lastDayOf, parseMonth, type Lot, type Month, type UserId } from '@daymark/rules';
import { quoted, RowFault } from './import-fault';

export const TOTAL_ROW = /^(?:(?:grand |sub)?totals?|sum|合计|总计|小计|汇总)[:：]?$/i;
const NULLS = /^(|null|\\n|none|nan|n\/a)$/i;
const NO = ['0', 'false', 'f', 'no', 'n', '否', "b'0'", '0x00', '\0', '\\0', '×', '✗', '✘', '❌'];
const YES = ['1', 'true', 't', 'yes', 'y', '是', "b'1'", '0x01', '\x01', '√', '✓', '✔', '✅'];
/** What a spreadsheet makes of a long or a plain number: `1.23E+17`, `1001.0`, `1,001`. */
const REFORMATTED_NUMBER = /^(\d([.,]\d+)?e\+\d+|\d[.,]\d+e\d+|\d+[.,]0+|\d{1,3}([,.'’\s]\d{3})+([.,]0+)?)$/i;
/** A formula's error, a placeholder, or digits typed in full width, none of which matches an id in the app. */
const STAND_IN = /^(#(n\/a|div\/0!|value!|ref!|name\?|num!|null!)|#{3,}|n\/a|\d*[０-９][\d０-９]*)$/i;

export function isNull(cell: string): boolean {
  return NULLS.test(cell);
}

/** `="007"` and `'007` are the two ways to keep a cell as text in a spreadsheet. */
export function readUserId(cell: string, isFromSpreadsheet: boolean): UserId {
  if (cell === '' || (isFromSpreadsheet && /^(NULL|\\N)$/.test(cell)))
    throw new RowFault('missing_user', 'the user id is missing.');
  if (isFromSpreadsheet && REFORMATTED_NUMBER.test(cell)) {
    throw new RowFault(
      'rewritten_user',
      `the user id ${quoted(cell)} looks like a number that a spreadsheet has rewritten. Export the file again with ` +
        "that column as text. If it is the real id, write ' before it.",
      { value: cell },
    );
  }
  if (isFromSpreadsheet && (cell === 'NaN' || STAND_IN.test(cell))) {
    throw new RowFault(
      'rewritten_user',
      `the user id ${quoted(cell)} looks like a spreadsheet's error or full-width digits. Put the id there as your ` +
        "app has it. If it is the real id, write ' before it.",
      { value: cell },
    );
  }
  const id = isFromSpreadsheet ? cell.replace(/^="(.*)"$|^'(.*)$/s, '$1$2') : cell;
  if (!isUserId(id))
    throw new RowFault('invalid_user', `the user id ${quoted(cell)} ${USER_ID_RULE}.`, { value: cell });
  return id;
}

/** Databases also write 0 or `0000-00-00` for a date that is not set. */
export function isUnsetDate(cell: string): boolean {
  return isNull(cell) || /^[-0: ]+$/.test(cell);
}

/** In lower case, and with a whole number in plain digits, where a spreadsheet has written `1.0` or `1.25E+02`. */
export function plainValue(cell: string): string {
  const text = cell.normalize('NFKC').toLowerCase();
  const [, decimals = '', exponent] = /^\d(?:[.,](\d+))?e\+(\d+)$/.exec(text) ?? [];
  // With fewer decimals than that, the number may have been rounded.
  if (Number(exponent) <= decimals.length) return String(Number(text.replace(',', '.')));
  return text.replace(/^(-?\d+)[.,]00?$/, '$1');
}

/** Undefined unless the cell says yes or no. */
export function flagIn(cell: string): boolean | undefined {
  const text = plainValue(cell);
  if (NO.includes(text)) return false;
  return YES.includes(text) ? true : undefined;
}

export function readFlag(value: string, column: string): boolean {
  const flag = isNull(value) ? false : flagIn(value);
  if (flag !== undefined) return flag;
  throw new RowFault('invalid_flag', `${column} is ${quoted(value)}, and must be 0 or 1.`, { column, value });
}

/** A spreadsheet drops the hour's first zero, and adds seconds. */
export function readReminder(value: string, column: string): number | 'none' | undefined {
  if (isNull(value)) return undefined;
  if (value.toLowerCase() === 'off') return 'none';
  const [, hours, minutes] = /^([01]?\d|2[0-3]):([0-5]\d)(?::00)?$/.exec(plainValue(value)) ?? [];
  if (hours !== undefined) return Number(hours) * 60 + Number(minutes);
  const message = `${column} is ${quoted(value)}, and must be a time such as 19:30, or off.`;
  throw new RowFault('invalid_reminder', message, { column, value });
}

/** A file with semicolons comes from a country where the comma may be the decimal mark. */
export function readCount(cell: string, name: string, max: number, separator: string | null): number | null {
  if (isNull(cell)) return null;
  const grouping = separator === ';' ? /[\s'’](?=\d{3}\b)/g : /[\s'’,](?=\d{3}\b)/g;
  const digits = /^\+?(\d+)([.,]00?)?$/.exec(plainValue(cell).replace(grouping, ''))?.[1];
  if (digits !== undefined && Number(digits) <= max) return Number(digits);
  throw new RowFault(
    'invalid_number',
    `${name} is ${quoted(cell)}, and must be a whole number from 0 to ${max}, in plain digits.`,
    { column: name, value: cell, max },
  );
}

const LOT = /^([1-9]\d{0,14})\s+through\s+(2\d{3}-(?:0[1-9]|1[0-2]))$/i;
const MAX_LOTS = 132;

export function readLots(cell: string, column: string): Lot[] | undefined {
  if (isNull(cell)) return undefined;
  const parts = cell.split(/[;,]/);
  return parts.map((part) => {
    const [, points, month] = LOT.exec(part.trim()) ?? [];
    if (month !== undefined && parts.length <= MAX_LOTS) return { through: parseMonth(month), points: Number(points) };
    const detail = `${column} is ${quoted(cell)}, and must be up to ${MAX_LOTS} amounts like "20 through 2027-12; 50 through 2028-12".`;
    throw new RowFault('invalid_expiries', detail, { column, value: cell });
  });
}

export function readZone(cell: string): string | null {
  if (isNull(cell)) return null;
  const zone = findZone(cell);
  if (zone === undefined)
    throw new RowFault('invalid_zone', `${quoted(cell)} is not an IANA time zone, such as Asia/Shanghai.`, {
      value: cell,
    });
  return zone;
}

/** Turns Redis's order, with day 1 in the top bit of the first byte, into day 1 in the lowest bit. */
export function readBitmap(cell: string, month: Month, count: number | null): number {
  const bytes = Buffer.from(isNull(cell) ? '' : cell, 'base64');
  if (!isNull(cell) && bytes.toString('base64').replace(/=+$/, '') !== cell.replace(/=+$/, '')) {
    throw new RowFault('invalid_bitmap', `the bitmap ${quoted(cell)} is not Base64.`, { value: cell });
  }
  const length = lastDayOf(month) - firstDayOf(month) + 1;
  let bits = 0;
  for (let offset = 0; offset < bytes.length * 8; offset++) {
    if (((bytes[offset >> 3] ?? 0) & (128 >> (offset & 7))) === 0) continue;
    if (offset >= length)
      throw new RowFault(
        'bitmap_past_month',
        `the bitmap has day ${offset + 1} of a month with ${length} days. Day 1 must be at offset 0.`,
        { day: offset + 1, length },
      );
    bits |= 1 << offset;
  }
  if (count !== null && count !== countBits(bits)) {
    throw new RowFault(
      'count_differs',
      `the bitmap has ${countBits(bits)} days, but the row counts ${count}. Mend the row, or remove the count's column.`,
      { days: countBits(bits), count },
    );
  }
  return bits;
}
