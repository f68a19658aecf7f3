import { DAY_MS, MINUTE_MS, type Day, type Month } from '@daymark/rules';

export const DATE_ORDERS = ['dmy', 'mdy', 'ymd'] as const;
export type DateOrder = (typeof DATE_ORDERS)[number];

/** A date alone, a date with the time on some wall clock, or an instant. */
export type Moment = { readonly day: Day; readonly minute?: number } | { readonly instant: number };

const MONTH_NAMES = 'january february march april may june july august september october november december'.split(' ');
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? | ?\(?(?:星期|周)[一二三四五六日天]\)?/;
const TIME =
  /(?:,? |t|(?<=日))(?:at )?(?<before>上午|下午)? ?(?<hour>\d{1,2}):(?<minute>\d\d)(?::(?<second>\d\d)(?:[.,]\d+)?)? ?(?<after>[ap])?(?:(?<=[ap])\.?m\.?)? ?(?<offset>z|utc|gmt|(?:utc|gmt)?[+-]\d{1,2}(?::?\d\d)?)?(?: \(.+\))?$/;
const THREE_PARTS =
  /^(\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?[-/., 年]+(\d{1,2}|[a-z]{3,9})(?:st|nd|rd|th)?[-/., 月]+(\d{1,4})[日号.]?$/;
/** Spreadsheets count days from 1899-12-30. */
const SERIAL_OF_1970 = 25_569;

/** `DD/MM/YYYY`, `d.m.y` and `DMY` all mean the same order. */
export function orderIn(format: string): DateOrder | undefined {
  const letters = [...new Set(format.toLowerCase().match(/[dmy]/g))].join('');
  return DATE_ORDERS.find((order) => order === letters);
}

function dayOf(year: number, month: number, date: number): Day | null {
  const ms = Date.UTC(year, month - 1, date);
  const exists = month >= 1 && month <= 12 && new Date(ms).getUTCDate() === date;
  return exists && year >= 1970 && year <= 2999 ? ((ms / DAY_MS) as Day) : null;
}

/** In lower case, with plain digits and single spaces, and without the weekday. */
function plainText(cell: string): string {
  return cell.normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').replace(WEEKDAY, '');
}

/** Whether the cell alone leaves open which of its numbers is the day, the month or the year. */
export function dependsOnOrder(cell: string): boolean {
  // Every row comes here, and most begin with the year.
  if (/^\d{4}/.test(cell)) return false;
  const text = plainText(cell);
  return /^\D*\d{1,2}[-/. ]+\d{1,2}[-/. ]+\d/.test(text) && !/[a-z]{3}[-/. ]+\d{1,2}[-/., ]/.test(text);
}

function readDate(text: string, order: DateOrder | undefined): Day | null {
  const [, ...parts] = THREE_PARTS.exec(text) ?? /^(\d{4})(\d\d)(\d\d)$/.exec(text) ?? [];
  const named = parts.findIndex((part) => /^[a-z]/.test(part));
  const isYearFirst = parts[0]?.length === 4 && named !== 0;
  const own = isYearFirst || text.includes('年') ? 'ymd' : (['mdy', 'dmy'][named] ?? order);
  if (own === undefined) return null;

  const [year = '', month = '', date = ''] = ['y', 'm', 'd'].map((letter) => parts[own.indexOf(letter)]);
  if ((year.length !== 2 && year.length !== 4) || date.length > 2) return null;
  const monthNumber = named < 0 ? Number(month) : MONTH_NAMES.findIndex((name) => name.startsWith(month)) + 1;
  return dayOf(Number(year) + (year.length === 2 ? 2000 : 0), monthNumber, Number(date));
}

function readNumber(text: string): Moment | null {
  const value = Number(text.replace(',', '.'));
  const digits = text.replace(/[.,].*/, '').length;
  if (digits === 9 || digits === 10) return { instant: Math.floor(value * 1000) };
  if (digits === 12 || digits === 13) return /^20/.test(text) && digits === 12 ? null : { instant: Math.floor(value) };
  if (digits !== 5 || value < SERIAL_OF_1970) return null;
  const day = (Math.floor(value) - SERIAL_OF_1970) as Day;
  return Number.isInteger(value) ? { day } : { day, minute: Math.floor(Math.round((value % 1) * 86_400) / 60) };
}

/** Null for an offset that no place has. */
function offsetMinutes(offset: string): number | null {
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d{1,2}?)(?::?(\d\d))?$/.exec(offset) ?? [];
  if (Number(hours) > 14 || Number(minutes) > 59) return null;
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
}

/** Null if the text is no date, or needs an order that is not given. */
export function readMoment(cell: string, order: DateOrder | undefined): Moment | null {
  const text = plainText(cell).replace(/^(\d{8})t?(\d\d)(\d\d)(\d\d)(?!\d)/, '$1 $2:$3:$4');
  if (/^\d+([.,]\d+)?$/.test(text) && !/^\d{8}$/.test(text)) return readNumber(text);

  const time = TIME.exec(text);
  const day = readDate(text.slice(0, time?.index).trim(), order);
  if (day === null || !time?.groups) return day === null ? null : { day };

  const { before, after, offset, ...numbers } = time.groups as Partial<Record<string, string>>;
  const half = after ?? before;
  if (Number(numbers.hour) > (half === undefined ? 23 : 12) || Number(numbers.minute) > 59) return null;
  if (Number(numbers.second) > 60) return null;
  const hour =
    half === undefined
      ? Number(numbers.hour)
      : (Number(numbers.hour) % 12) + (half === 'p' || half === '下午' ? 12 : 0);
  const minute = hour * 60 + Number(numbers.minute);
  if (offset === undefined) return { day, minute };
  const ahead = offsetMinutes(offset);
  return ahead === null ? null : { instant: day * DAY_MS + (minute - ahead) * MINUTE_MS };
}

export function looksLikeDate(cell: string): boolean {
  return DATE_ORDERS.some((order) => readMoment(cell, order) !== null);
}

/** `202602`, `2026-02`, `2026年2月`, or `2026-02-01` as a spreadsheet makes of those. */
export function readMonth(cell: string): Month | null {
  // A spreadsheet may have formatted 202602 as a number, which loses nothing at six digits.
  const text = cell.normalize('NFKC').replace(/^(\d{3})[,. ](\d{3})$|^(\d)\.(\d{5})e\+05$/i, '$1$2$3$4');
  const [, year, month] = /^(\d{4})(?:[-/.年]|(?=\d\d$))(\d{1,2})(?:月|[-/.]0?1)?$/.exec(text) ?? [];
  return dayOf(Number(year), Number(month), 1) === null ? null : ((Number(year) * 12 + Number(month) - 1) as Month);
}
