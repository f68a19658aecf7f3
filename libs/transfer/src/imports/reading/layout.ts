import { CHECK_IN_DATE, CREATION, HINTS, nameKey, USER_ID } from './column-names';
import { OPTION_FOR, type ColumnOptions, type Columns, type Field, type Header, type MarkColumn } from './columns';
import { faultAt, quoted, type ImportFault } from './import-fault';
import { findRecurrence } from './recurrence';
import type { Table } from './table';

export const CONTENTS = ['days', 'streaks', 'balances'] as const;
export type FileKind = (typeof CONTENTS)[number] | 'months';

export interface LayoutOptions extends ColumnOptions {
  readonly contents?: (typeof CONTENTS)[number];
}

export interface Layout {
  readonly kind: FileKind;
  readonly columns: Columns;
  readonly marks: readonly MarkColumn[];
  /** Indexes of the columns that are not read. */
  readonly ignored: readonly number[];
}

/** A layout by the header's names. */
export interface LayoutDescription {
  readonly kind: FileKind;
  readonly columns: Record<string, string>;
  readonly ignoredColumns: readonly string[];
}

const FIELDS_OF: Record<FileKind, { needed: Field[]; optional: Field[] }> = {
  days: { needed: ['date'], optional: ['state', 'through', 'zone'] },
  months: { needed: ['month', 'bitmap'], optional: ['count'] },
  streaks: { needed: ['date', 'streak'], optional: ['total', 'longest'] },
  balances: { needed: [], optional: ['points', 'zone', 'freezes', 'cards', 'expiries'] },
};

/** Settles what a file holds and which columns say it, or refuses the file with the option that would settle it. */
export async function chooseLayout(table: Table, options: LayoutOptions): Promise<Layout> {
  const { header } = table;
  refuseUnknownNames(table, options);
  const isMonthly = header.has('month') && header.has('bitmap') && options.dateColumn === undefined;
  const kind =
    isMonthly && options.contents !== 'balances' ? 'months' : (options.contents ?? (await kindOf(table, options)));
  const columns = columnsOf(kind, table, options);
  // Beside a last day, a status is that of the account or of today.
  const describesItsDay =
    kind === 'streaks' ? !options.contents && columns.date !== header.columns.lastDate : kind !== 'balances';
  const marks = describesItsDay ? header.marks() : [];
  const read = new Set([...Object.values(columns), ...marks.map(({ index }) => index)]);
  const ignored = [...header.names.keys()].filter((index) => !read.has(index) && header.names[index] !== '');
  const layout = { kind, columns, marks, ignored };
  await refuseRivals(table, layout, options);
  return layout;
}

export function describeLayout({ kind, columns, marks, ignored }: Layout, { names }: Header): LayoutDescription {
  const nameAt = (index: number): string => names[index] ?? '';
  const read = Object.fromEntries(Object.entries(columns).map(([field, index]) => [field, nameAt(index)]));
  const status = marks.map(({ index }) => nameAt(index)).join(', ');
  return { kind, columns: status === '' ? read : { ...read, status }, ignoredColumns: ignored.map(nameAt) };
}

function refuseUnknownNames({ header, headerLine }: Table, options: ColumnOptions): void {
  const { streakColumn, totalColumn, statusColumn, ignoreColumns } = options;
  const keys = header.names.map(nameKey);
  const column = [streakColumn, totalColumn, statusColumn, ...(ignoreColumns?.split(',') ?? [])].find(
    (name) => name !== undefined && !keys.includes(nameKey(name)),
  );
  if (column !== undefined)
    throw faultAt(headerLine, 'no_such_column', `the header has no column ${quoted(column)}.`, { column });
}

/** Daymark's own balances, whose streak comes from the export of days. */
function isOwnExport({ header }: Table): boolean {
  return header.has('freezes') && header.has('cards');
}

/** The same header can top a history or a table of members. Only a history names its users again and again. */
async function kindOf(table: Table, { dateColumn }: LayoutOptions): Promise<FileKind> {
  const { header } = table;
  if (!header.has('date')) return header.has('streak', 'lastDate') && !isOwnExport(table) ? 'streaks' : 'balances';

  const hasCounters =
    header.has('streak', 'total', 'longest', 'count', 'lastDate') || header.keys.some((key) => HINTS.counter.test(key));
  const isCheckInDate = dateColumn !== undefined || CHECK_IN_DATE.test(header.keyOf('date'));
  // ruoyi-vue-pro keeps the day of the streak and what it paid.
  const isRewardLog = header.keys.includes('day') && header.keyOf('points') === 'point';
  const hasBalance = header.where((key) => HINTS.balance.test(key)).length > 0 && !isRewardLog;
  if (!hasCounters && (isCheckInDate || !hasBalance)) return 'days';

  const recurrence = await findRecurrence(table, header.columns.user, header.columns.date);
  if (recurrence === 'common') return 'days';
  if (!hasCounters) throw unclearLayout(table, 'balances');
  const isLastDay = header.has('lastDate') || dateColumn !== undefined || !CREATION.test(header.keyOf('date'));
  if (recurrence === 'none' && isLastDay) return 'streaks';
  throw unclearLayout(table, 'streaks');
}

function unclearLayout({ header, headerLine }: Table, other: FileKind): ImportFault {
  const column = header.nameOf('date');
  const remedy = other === 'streaks' ? ", with the last check-in's column as dateColumn" : '';
  return faultAt(
    headerLine,
    'unclear_layout',
    `${quoted(column)} may not be the day of a check-in, since few users or none have a second row. ` +
      `Say contents=days if each row is a check-in, or else contents=${other}${remedy}.`,
    { column, other },
  );
}

function columnsOf(kind: FileKind, table: Table, { dateColumn }: LayoutOptions): Columns {
  const { header, headerLine } = table;
  const found = { ...header.columns };
  if (kind === 'streaks') {
    if (dateColumn === undefined) found.date = found.lastDate ?? found.date;
    found.total ??= found.count;
  }
  const { needed, optional } = FIELDS_OF[kind];
  const missing =
    kind === 'balances' && !header.has('points', 'zone')
      ? 'points'
      : needed.find((field) => found[field] === undefined);
  if (missing !== undefined) {
    const option = OPTION_FOR[missing];
    throw faultAt(
      headerLine,
      'missing_column',
      `the header suggests ${kind}, but has no ${missing} column. ` +
        `${option ? `Name it with ${option}` : 'Add it'}, or say what the file holds, such as contents=${kind === 'days' || !header.has('date') ? 'balances' : 'days'}.`,
      { layout: kind, field: missing },
    );
  }
  const own: Field[] = kind === 'balances' && isOwnExport(table) ? ['total', 'longest', 'blocked', 'reminder'] : [];
  const fields: Field[] = ['user', ...needed, ...optional, ...own, 'deleted', 'deletedAt'];
  return Object.fromEntries(fields.flatMap((field) => (found[field] === undefined ? [] : [[field, found[field]]])));
}

/** Refuses a file in which another column could be meant as well as one that is read. */
async function refuseRivals(table: Table, layout: Layout, { userColumn }: LayoutOptions): Promise<void> {
  const { header, headerLine } = table;
  for (const index of Object.values(layout.columns)) {
    const column = header.names[index] ?? '';
    if (header.where((key) => key === header.keys[index]).length > 1)
      throw faultAt(headerLine, 'doubled_column', `two columns are called ${quoted(column)}. Rename or remove one.`, {
        column,
      });
  }
  for (const field of ['user', 'streak', 'total', 'longest'] as const) {
    if (layout.columns[field] === undefined) continue;
    const rival =
      field === 'user' && userColumn === undefined ? await rivalUser(table, layout) : header.candidates(field)[1];
    if (rival === undefined) continue;
    const [column, other, option] = [
      header.nameOf(field),
      header.names[rival] ?? '',
      OPTION_FOR[field] ?? 'ignoreColumns',
    ];
    throw faultAt(
      headerLine,
      'unclear_column',
      `either ${quoted(column)} or ${quoted(other)} could be the ${field}. Settle it with ${option}.`,
      { field, column, other, option },
    );
  }
}

/** A user id beats a name, which two people may share. Anything else that could be an id leaves it open. */
async function rivalUser(table: Table, { kind, columns, ignored }: Layout): Promise<number | undefined> {
  const { header } = table;
  const twin = header.candidates('user')[1];
  if (twin !== undefined || USER_ID.test(header.keyOf('user'))) return twin;
  const rival = ignored.find((index) => HINTS.userKey.test(header.keys[index] ?? ''));
  const id = header.where((key) => key === 'id' || key === '编号')[0];
  if (rival !== undefined || id === undefined) return rival;
  // In a history, an `id` that never comes twice numbers the rows.
  const isHistory = kind === 'days' || kind === 'months';
  return isHistory && (await findRecurrence(table, id, columns.date ?? columns.month)) === 'none' ? undefined : id;
}
