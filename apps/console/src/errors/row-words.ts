import type { Template, WordsByCode } from './words';

const MISSING: Partial<Record<string, Template>> = {
  date: [
    'No date column was found. Fill in “Date column”, or choose what “The file holds”.',
    '找不到日期列。请填写“日期列”，或选择“文件内容”。',
  ],
  streak: [
    'No streak column was found. Fill in “Streak column”, or choose what “The file holds”.',
    '找不到连签天数列。请填写“连签天数列”，或选择“文件内容”。',
  ],
  points: [
    'No column of points was found. Call it “points”, or fill in “Date column” if these are check-ins.',
    '找不到积分列。请把它命名为“积分”；如果是签到记录，请填写“日期列”。',
  ],
};

const SETTLED_BY: Partial<Record<string, Template>> = {
  userColumn: ['Fill in “User column”', '请填写“用户列”'],
  streakColumn: ['Fill in “Streak column”', '请填写“连签天数列”'],
  totalColumn: ['Fill in “Total column”', '请填写“累计天数列”'],
};

/** An import's bad rows. Their remedies name the fields of the Import page. */
export const ROW_WORDS: WordsByCode = {
  bitmap_past_month: [
    'The bitmap has day {day} of a month with {length} days. Day 1 must be its first bit.',
    '位图含第 {day} 天，而该月只有 {length} 天。1 号必须是第一位。',
  ],
  conflicting_rows: [
    '“{userId}” has other values in an earlier row. Keep one row for each user.',
    '“{userId}”在前面的行中有不同的值。每位用户只保留一行。',
  ],
  count_differs: [
    "The bitmap has {days} days, but the row counts {count}. Mend the row, or put the count's column in “Columns to ignore”.",
    '位图有 {days} 天，该行却写着 {count} 天。请修改该行，或把计数列填入“忽略的列”。',
  ],
  doubled_column: [
    'Two columns are called “{column}”. Rename or remove one.',
    '有两列都叫“{column}”。请重命名或删除其中一列。',
  ],
  empty_file: ['The file is empty.', '文件是空的。'],
  future_day: [
    '{day} has not begun: today is {today} in {zone}. Check the row, “Date order” and “Zone of the times”.',
    '{day} 尚未到来：{zone} 今天是 {today}。请检查该行、“日期顺序”和“时间所属时区”。',
  ],
  impossible_streak: [
    'A streak of {streak} is more than the total or the date allows. Mend the row, or check “Streak column” and “Total column”.',
    '连签 {streak} 天与累计天数或日期不符。请修改该行，或检查“连签天数列”和“累计天数列”。',
  ],
  invalid_bitmap: ['The bitmap “{value}” is not Base64.', '位图“{value}”不是 Base64。'],
  invalid_date: ({ order }) =>
    order === undefined
      ? [
          '“{value}” in “{column}” is not a date. Write it like 2026-02-27, or fill in another “Date column”.',
          '“{column}”列的“{value}”不是日期。请写成 2026-02-27 的形式，或另填“日期列”。',
        ]
      : [
          '“{value}” in “{column}” is not a date in the order of the others. Mend the row, or choose another “Date order”.',
          '“{column}”列的“{value}”按当前顺序不是有效日期。请修改该行，或另选“日期顺序”。',
        ],
  invalid_expiries: [
    '“{value}” in “{column}” must be written like “20 through 2027-12; 50 through 2028-12”.',
    '“{column}”列的“{value}”须写成“20 through 2027-12; 50 through 2028-12”的形式。',
  ],
  invalid_reminder: [
    '“{value}” in “{column}” must be a time such as 19:30, or off.',
    '“{column}”列的“{value}”必须是 19:30 这样的时间，或 off。',
  ],
  invalid_flag: ['“{value}” in “{column}” must be 0 or 1.', '“{column}”列的“{value}”必须是 0 或 1。'],
  invalid_month: [
    '“{value}” is not a month. Write it like 202602 or 2026-02.',
    '“{value}”不是月份。请写成 202602 或 2026-02。',
  ],
  invalid_number: [
    '“{value}” in “{column}” must be a whole number from 0 to {max}.',
    '“{column}”列的“{value}”必须是 0 至 {max} 的整数。',
  ],
  invalid_range: [
    '“{column}” needs an excused day that is not after it.',
    '“{column}”列只能用于豁免日，且不能早于该行的日期。',
  ],
  invalid_user: [
    'The user id “{value}” must have 1 to 128 bytes, with no control characters or outer spaces, and not be . or ..',
    '用户 ID“{value}”须为 1 至 128 字节，不含控制字符和首尾空格，且不能是 . 或 ..',
  ],
  invalid_zone: ['“{value}” is not a time zone such as Asia/Shanghai.', '“{value}”不是时区，时区形如 Asia/Shanghai。'],
  json_array: ['The file is a JSON array. Write one object a line.', '文件是 JSON 数组。请改为每行一个对象。'],
  late_field: [
    'The field “{column}” first comes here, too late to be read. Add it to line 1, as null.',
    '字段“{column}”到这里才首次出现，无法读取。请在第 1 行加上它，值为 null。',
  ],
  missing_column: ({ field }) =>
    MISSING[String(field)] ?? [
      'A column that such a file needs is missing. Add it, or choose what “The file holds”.',
      '缺少此类文件必需的列。请补上，或选择“文件内容”。',
    ],
  missing_streak: [
    'The row has a last day but no streak. Write 0 for a streak that has ended.',
    '该行有最后签到日期，却没有连签天数。已断签请写 0。',
  ],
  missing_user: ['The user id is missing.', '缺少用户 ID。'],
  mixed_activities: [
    '“{column}” changes to “{value}”. Import each activity into its own program, or put the column in “Columns to ignore”.',
    '“{column}”列变成了“{value}”。请把不同活动分别导入，或把该列填入“忽略的列”。',
  ],
  no_header: [
    'No header with a user and a date or points was found. The file begins “{value}”. Fill in “User column” and “Date column”, by number if there is no header.',
    '找不到含用户列和日期（或积分）列的表头。文件开头是“{value}”。请填写“用户列”和“日期列”，没有表头时填列号。',
  ],
  no_such_column: [
    'The header has no column “{column}”. Check the columns that you filled in.',
    '表头中没有“{column}”列。请检查填写的列名。',
  ],
  not_json: [
    '“{value}” is not a JSON object. Write one whole object a line.',
    '“{value}”不是 JSON 对象。每行须是一个完整的对象。',
  ],
  rewritten_user: [
    "A spreadsheet seems to have rewritten the user id “{value}”. Export that column as text. If it is the real id, write ' before it.",
    "用户 ID“{value}”像是被表格软件改写过。请把该列按文本导出；如果确实如此，请在前面加 '。",
  ],
  row_too_long: ['The row is too long, or a quote is not closed.', '该行过长，或有引号未闭合。'],
  stray_quote: [
    'A quote is not closed. Remove it, or put quotes round the cell and double it.',
    '有引号未闭合。请删掉它，或给单元格加引号并把它写两次。',
  ],
  too_many_cells: [
    'The row has {cells} cells, and the header {columns}. Put quotes round a cell that contains the separator.',
    '该行有 {cells} 格，表头只有 {columns} 格。含分隔符的单元格请加引号。',
  ],
  total_row: [
    "“{value}” looks like a row of sums. Remove it. If it is a real id, write ' before it.",
    "“{value}”像是合计行，请删除；如果确实是用户 ID，请在前面加 '。",
  ],
  unclear_column: ({ option }) => {
    const [english, chinese] = SETTLED_BY[String(option)] ?? [
      'Put the wrong one in “Columns to ignore”',
      '请把不需要的一列填入“忽略的列”',
    ];
    return [
      `Either “{column}” or “{other}” could be meant. ${english}.`,
      `无法确定该用“{column}”还是“{other}”列。${chinese}。`,
    ];
  },
  unclear_date_order: [
    'It is unclear which part of “{value}” is the day. Choose a “Date order”.',
    '无法确定“{value}”中哪个数字是日。请选择“日期顺序”。',
  ],
  unclear_layout: [
    'It is unclear whether “{column}” is the day of a check-in. Choose what “The file holds”.',
    '无法确定“{column}”是不是签到日期。请选择“文件内容”。',
  ],
  unclear_status: [
    '“{value}” in “{column}” leaves open whether the user checked in. Fill in “Status column” and “Status values”, or put the column in “Columns to ignore”.',
    '无法从“{column}”列的“{value}”判断是否签到。请填写“状态列”和“状态值含义”，或把该列填入“忽略的列”。',
  ],
  unread_date: [
    '“{column}” looks like a date. Make it the “Date column”, or choose balances under “The file holds”.',
    '“{column}”列像是日期。请把它填入“日期列”，或在“文件内容”中选择余额。',
  ],
  unread_status: [
    '“{value}” in “{column}” suggests that this is no plain check-in. Make it the “Status column”, or put it in “Columns to ignore”.',
    '“{column}”列的“{value}”表明这可能不是普通签到。请把该列填入“状态列”或“忽略的列”。',
  ],
  wrong_encoding: [
    'The file is not {encoding} text. Choose another “Encoding”, or save it as CSV in UTF-8.',
    '文件不是 {encoding} 文本。请另选“编码”（中文 Excel 的 CSV 通常是 GB18030），或另存为 UTF-8 的 CSV。',
  ],
};
