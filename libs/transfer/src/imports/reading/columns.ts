import { MARK_NAMES, nameKey, NAMES } from './column-names';

export type Field = keyof typeof NAMES;
export type MarkKind = keyof typeof MARK_NAMES;
/** Indexes into the header. */
export type Columns = Partial<Record<Field, number>>;

export interface MarkColumn {
  readonly index: number;
  readonly kind: MarkKind;
}

export interface ColumnOptions {
  readonly userColumn?: string;
  readonly dateColumn?: string;
  readonly streakColumn?: string;
  readonly totalColumn?: string;
  readonly statusColumn?: string;
  /** Names, with commas between them. */
  readonly ignoreColumns?: string;
}

export const OPTION_FOR: Partial<Record<Field, keyof ColumnOptions>> = {
  user: 'userColumn',
  date: 'dateColumn',
  streak: 'streakColumn',
  total: 'totalColumn',
};

/** Tells which of a file's columns could be which field, by their names and the caller's options. */
export class Header {
  /** Empty for a column that the caller wants ignored. */
  readonly keys: readonly string[];
  readonly columns: Columns;

  constructor(
    readonly names: readonly string[],
    private readonly options: ColumnOptions,
  ) {
    const ignored = new Set(options.ignoreColumns?.split(',').map(nameKey));
    this.keys = names.map(nameKey).map((key) => (ignored.has(key) ? '' : key));
    const fields = Object.keys(NAMES) as Field[];
    this.columns = Object.fromEntries(fields.map((field) => [field, this.candidates(field)[0]]));
  }

  /** The header of a file that has none, whose columns the options give by number. */
  static numbered(options: ColumnOptions): Header | null {
    const numbers = [options.userColumn ?? '', options.dateColumn ?? ''];
    if (!numbers.every((column) => /^[1-9]\d{0,2}$/.test(column))) return null;
    const length = Math.max(...numbers.map(Number), Number(options.statusColumn?.match(/^\d{1,3}$/) ?? 0));
    return new Header(
      Array.from({ length }, (_, index) => String(index + 1)),
      options,
    );
  }

  /** The header that the cells are, unless they are a title or a row of data. */
  static in(cells: readonly string[], options: ColumnOptions): Header | null {
    const header = new Header(cells, options);
    const hasContents =
      options.dateColumn === undefined
        ? header.has('date', 'lastDate', 'bitmap', 'points', 'zone', 'streak')
        : header.has('date');
    return header.has('user') && hasContents ? header : null;
  }

  has(...anyOf: Field[]): boolean {
    return anyOf.some((field) => this.columns[field] !== undefined);
  }

  keyOf(field: Field): string {
    return this.keys[this.columns[field] ?? -1] ?? '';
  }

  nameOf(field: Field): string {
    return this.names[this.columns[field] ?? -1] ?? field;
  }

  /** The columns that have the best of the field's names. */
  candidates(field: Field): number[] {
    const option = OPTION_FOR[field];
    const given = option && this.options[option];
    if (given !== undefined) return this.where((key) => key === nameKey(given));
    const matches = NAMES[field].map((name) => this.where((key) => name.test(key) && !this.isGiven(key)));
    return matches.find((found) => found.length > 0) ?? [];
  }

  marks(): MarkColumn[] {
    const { statusColumn } = this.options;
    return this.keys.flatMap((key, index) => {
      if (statusColumn !== undefined && key === nameKey(statusColumn)) return { index, kind: 'status' as const };
      const kind = (Object.keys(MARK_NAMES) as MarkKind[]).find((one) => MARK_NAMES[one].test(key));
      return kind === undefined || this.isGiven(key) ? [] : { index, kind };
    });
  }

  where(test: (key: string) => boolean): number[] {
    return this.keys.flatMap((key, index) => (key !== '' && test(key) ? index : []));
  }

  private isGiven(key: string): boolean {
    return Object.values(OPTION_FOR).some((option) => nameKey(this.options[option] ?? '') === key);
  }
}
