/** What each column may be called, best name first, as `nameKey` writes it. */
const NAMES = {
  user: 'userid uid memberid 用户id 用户编号 会员id 会员编号 user member customerid accountid playerid openid 用户 会员 username 用户名',
  // `day` comes last, because some systems keep the day of the streak in it.
  date:
    'checkindate signdate signindate checkinday 签到日期 date 日期 checkintime checkinat checkedinat signtime signintime signedat ' +
    'signat 签到时间 打卡日期 打卡时间 createtime addtime createdat createdtime createdate gmtcreate 创建时间 timestamp datetime time 时间 at day',
  month: 'month signmonth yearmonth 月份 签到月份',
  bitmap: 'signrecord signbitmap bitmap 签到记录',
  count: 'signdays signcount 签到天数',
  state: 'daystate',
  deleted: 'deleted isdeleted isdel delflag 已删除 是否删除',
  deletedAt: 'deletedat deletetime',
  points: 'points balance openingbalance pointbalance point integral 积分 积分余额 余额',
  zone: 'timezone tz zone 时区',
  freezes: 'freezes',
  cards: 'makeupcards',
};

export type Field = keyof typeof NAMES;
export type FileKind = 'days' | 'months' | 'balances';

export interface ColumnOptions {
  readonly userColumn?: string;
  readonly dateColumn?: string;
  readonly contents?: 'days' | 'balances';
}

export interface Layout {
  readonly kind: FileKind;
  readonly header: readonly string[];
  /** Indexes into the header. */
  readonly columns: Partial<Record<Field, number>>;
}

const FIELDS_OF: Record<FileKind, Field[]> = {
  days: ['user', 'date', 'state', 'zone', 'deleted', 'deletedAt'],
  months: ['user', 'month', 'bitmap', 'count', 'deleted', 'deletedAt'],
  balances: ['user', 'points', 'zone', 'freezes', 'cards', 'deleted', 'deletedAt'],
};

/** Makes `User ID`, `user_id` and `ｕｓｅｒＩｄ` one name. */
export function nameKey(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** Null unless the cells are the header of a file that can be imported. */
export function layoutOf(
  header: readonly string[],
  { userColumn, dateColumn, contents: wanted }: ColumnOptions,
): Layout | null {
  const keys = header.map(nameKey);
  const given: Partial<Record<Field, string>> = { user: userColumn, date: dateColumn };
  const find = (field: Field): number | undefined => {
    const names = given[field] === undefined ? NAMES[field].split(' ') : [nameKey(given[field])];
    return names.map((name) => keys.indexOf(name)).find((index) => index >= 0);
  };
  const has = (...fields: Field[]): boolean => fields.every((field) => find(field) !== undefined);
  if (!has('user')) return null;

  const hasDays = wanted !== 'balances';
  let kind: FileKind;
  if (hasDays && dateColumn === undefined && has('month', 'bitmap')) kind = 'months';
  else if (hasDays && has('date')) kind = 'days';
  else if (wanted !== 'days' && dateColumn === undefined && (has('points') || has('zone'))) kind = 'balances';
  else return null;
  return { kind, header, columns: Object.fromEntries(FIELDS_OF[kind].map((field) => [field, find(field)])) };
}

/** The layout of a file without a header, whose columns the options give by number. */
export function numberedLayout({ userColumn = '', dateColumn = '' }: ColumnOptions): Layout | null {
  if (![userColumn, dateColumn].every((column) => /^[1-9]\d{0,2}$/.test(column))) return null;
  return { kind: 'days', header: [], columns: { user: Number(userColumn) - 1, date: Number(dateColumn) - 1 } };
}

/** The name of a column that the header has twice, since either could be meant. */
export function doubledColumn({ header, columns }: Layout): string | undefined {
  const keys = header.map(nameKey);
  return header.find(
    (name, index) => Object.values(columns).includes(index) && keys.lastIndexOf(nameKey(name)) !== index,
  );
}
