import { orderIn } from './dates';
import { FileReader } from './file-reader';
import { chooseLayout } from './layout';
import { showRow } from './rows';
import { openTable } from './table';

/** A row of checked days as a line of text, a skipped one as null. */
function brief(row) {
  if (row.kind === 'skipped') return null;
  if (row.kind === 'month') return `${row.userId} ${row.days.join(' ')}`;
  if (row.kind === 'streak') return `${row.userId} ${row.lastDay} ${row.streak}/${row.total}/${row.longest}`;
  return row.kind === 'day' ? `${row.userId} ${row.day} ${row.state}`.replace(/ checked$/, '') : row;
}

/** Reads a file three bytes at a time, so that characters and line ends are cut in two. */
async function read(file, { dateFormat = '', dayStartMinute = 0, piece = 3, ...options } = {}) {
  const bytes = Buffer.from(file);
  async function* source() {
    for (let start = 0; start < bytes.length; start += piece) yield bytes.subarray(start, start + piece);
  }
  const table = await openTable(source, { encoding: 'utf-8', ...options });
  const reader = new FileReader(table, await chooseLayout(table, options), {
    calendar: { timeZone: 'Asia/Shanghai', dayStartMinute, former: null },
    now: Date.parse('2026-12-01'),
    dateOrder: orderIn(dateFormat),
    ...options,
  });
  const rows = [];
  for await (const row of reader.rows()) {
    if (row.kind === 'bad') throw new Error(row.fault.detail);
    rows.push(brief(showRow(row)));
  }
  return rows;
}

test.each([
  ...[
    '2026-05-17',
    '2026/5/17',
    '2026.05.17',
    '20260517',
    '2026年5月17日',
    '２０２６－０５－１７',
    '17/05/2026',
    '5/17/2026',
    '17.05.2026',
    'Sun 17/05/2026',
    '１７／０５／２０２６',
  ],
  ...[
    '17 May 2026',
    'May 17, 2026',
    '17-MAY-26',
    'Sunday, May 17th, 2026',
    '2026-May-17',
    '46159',
    '46159.99',
    '5/17/26',
  ],
  ...['2026-05-17 23:59:59.999', '2026/5/17 下午11:30', '5/17/2026 12:05 AM', '20260517235959', '2026-05-17T00:00'],
  ...[
    '2026-05-16T16:00:00Z',
    '2026-05-16 09:00:00 -0700',
    '2026-05-17 21:29:00+05:30',
    '2026-05-16 16:00:00+00',
    'Sat, 16 May 2026 16:00:00 GMT',
  ],
  ...['1778947200', '1779033599.5', '1779033599999'],
])('%s is 17 May in Shanghai', async (date) => {
  expect(await read(`user_id;date\n7;${date}`)).toEqual(['7 2026-05-17']);
});

test.each([
  ['tabs and other letter case', 'User ID\tCheck-in Date\n007\t2026-05-17\n'],
  [
    'a title, a separator hint and empty rows',
    'sep=;\r\nMay report, all users;\r\n\r\n;\r\nuid;date\r\n;\r\n007;2026-05-17\r\n\r\n',
  ],
  ['a byte order mark and old line ends', '\uFEFF用户ID,签到日期\r007,2026-05-17\r'],
  ['quotes, spaces and a note over two lines', 'note, "userId" , date\n"a,\nb", "007", 2026-05-17 \n'],
  ['an id kept as text by a formula', 'user,day\n"=""007""",2026-05-17'],
  ['an id kept as text by an apostrophe', "user,day\n'007,2026-05-17"],
  ['a repeated header', 'user_id,date\nuser_id,date\n007,2026-05-17\n'],
  ['JSON Lines', '\n{"userId":"007","date":"2026-05-17","more":{"a":[1]}}\r\n'],
  ['a day of the streak beside the time', 'id,user_id,day,point,create_time\n1,007,3,30,2026-05-17 07:05:00'],
  ['a month formatted as a number', 'user_id;month;sign_record\n007;202.605;AACA'],
  ['a monthly bitmap', 'user_id,month,sign_days,sign_record\n007,202605,1,AACA'],
])('a file with %s', async (_, file) => {
  expect(await read(file)).toEqual(['007 2026-05-17']);
});

test('options name the encoding, the columns, the order and the zone', async () => {
  const gb18030 = Buffer.concat([
    Buffer.from('who,when\n'),
    Buffer.from('d5c5', 'hex'),
    Buffer.from(',04/05/2026 20:00'),
  ]);
  const options = {
    encoding: 'gb18030',
    userColumn: 'Who',
    dateColumn: 'when',
    dateFormat: 'DD/MM/YYYY',
    timeZone: 'UTC',
  };
  expect(await read(gb18030, options)).toEqual(['张 2026-05-05']);
  expect(await read('2026-05-17,7\n', { userColumn: '2', dateColumn: '1' })).toEqual(['7 2026-05-17']);
});

test('a late row settles the order of day and month for the whole file', async () => {
  expect(await read('uid,date\n1,03/04/2026\n1,04/04/2026\n1,04/13/2026')).toEqual([
    '1 2026-03-04',
    '1 2026-04-04',
    '1 2026-04-13',
  ]);
});

test('a row of a file without a header is refused if it ends before the user', async () => {
  const options = { userColumn: '2', dateColumn: '1' };
  await expect(read('2026-05-17,7\n2026-05-18\n', options)).rejects.toThrow(/line 2.+user id is missing/);
});

test('a JSON field that first comes far down is refused if it matters, and else ignored', async () => {
  const file = (more) => `${'{"uid":1,"date":"2026-05-17"}\n'.repeat(1000)}{"uid":2,"date":"2026-05-17",${more}}`;
  await expect(read(file('"deleted_at":"2026-05-18"'))).rejects.toThrow(/line 1001.+"deleted_at"/);
  expect((await read(file('"note":"late","deleted_at":null'))).at(-1)).toBe('2 2026-05-17');
});

test('a day start moves early times to the day before, but not plain dates', async () => {
  const options = { dayStartMinute: 240 };
  expect(await read('uid,created_at\n1,2026-05-17 03:59\n1,2026-05-17 00:00', options)).toEqual([
    '1 2026-05-16',
    '1 2026-05-16',
  ]);
  expect(await read('uid,sign_date\n1,2026-05-17 00:00:00', options)).toEqual(['1 2026-05-17']);
});

test('19-digit ids survive, also as JSON numbers', async () => {
  expect(await read('uid,date\n1234567890123456789,2026-05-17')).toEqual(['1234567890123456789 2026-05-17']);
  expect(await read('{"uid":1234567890123456789,"date":1778947200}')).toEqual(['1234567890123456789 2026-05-17']);
});

test('deleted rows are skipped unread', async () => {
  expect(await read("uid,date,deleted\n1,never,1\n1,never,b'1'\n1,2026-05-17,FALSE")).toEqual([
    null,
    null,
    '1 2026-05-17',
  ]);
});

test.each([
  ['is_sign', '1', '0', null],
  ['is_sign', '1E+00', '０', null],
  ['signed', 'TRUE', 'FALSE', null],
  ['是否签到', '是', '否', null],
  ['签到状态', '已签到', '补签', '1 2026-05-18 made_up'],
  ['state', 'Present', 'Absent', null],
  ['Value', 'YES_MANUAL', 'SKIP', '1 2026-05-18 excused'],
  ['is_makeup', '', '1', '1 2026-05-18 made_up'],
  ['sign_type', 'normal', 'make-up', '1 2026-05-18 made_up'],
  ['is_cancelled', '0', '1', null],
  ['is_vip', 'true', 'false', '1 2026-05-18'],
  ['continuous_days', '29', '30', '1 2026-05-18'],
  ['balance', '10', '20', '1 2026-05-18'],
])('a history with the column %s', async (name, first, second, row) => {
  expect(await read(`uid,date,${name}\n1,2026-05-17,${first}\n1,2026-05-18,${second}`)).toEqual(['1 2026-05-17', row]);
});

test('options settle what a column means', async () => {
  const file = 'uid,date,x\n1,2026-05-17,2\n1,2026-05-18,NO';
  const options = { statusColumn: 'x', statusValues: '2:made_up' };
  expect(await read(file, options)).toEqual(['1 2026-05-17 made_up', null]);
  expect(await read(file, { ignoreColumns: 'X' })).toEqual(['1 2026-05-17', '1 2026-05-18']);
  await expect(read(file, { statusColumn: 'y' })).rejects.toThrow(/no column "y"/);
  const named = { dateColumn: 'a', streakColumn: 'b', totalColumn: 'c' };
  expect(await read('uid,a,b,c\n1,2026-05-17,3,9', named)).toEqual(['1 2026-05-17 3/9/null']);
});

test.each([
  'user_id,last_sign_date,continuous_days,total_days,max_continuous_days',
  'userId,lastCheckIn,currentStreak,totalCheckIns,longestStreak',
  'uid,sign_time,series_days,sign_count,best_streak',
  '会员号,最后签到时间,连续签到天数,累计签到天数,最长连续签到天数',
])('%s has one row a user', async (header) => {
  expect(
    await read(`${header},total_points,create_time\n1,2026-05-17,3,40,9,7,2020-01-01\n2,,0,0,0,0,2020-01-01`),
  ).toEqual(['1 2026-05-17 3/40/9', null]);
});

test('an id is the user rather than a name, and a date of registration is no check-in', async () => {
  expect(await read('用户名,会员号,日期\n小红,B1,2026-05-17')).toEqual(['B1 2026-05-17']);
  expect(await read('id,username,date\n1,ann,2026-05-17')).toEqual(['ann 2026-05-17']);
  expect(await read('uid,points,注册时间\n1,5,2026-05-17')).toMatchObject([{ kind: 'balance', points: 5 }]);
});

test('a number in scientific form is read if it shows all its digits', async () => {
  expect(await read('```\nuid,points\n1,1.2500E+04\n```')).toMatchObject([{ points: 12_500 }]);
});

test('separators count towards the length of a row', async () => {
  const file = `uid,date\n1,2026-05-17\n${','.repeat(1_200_000)}`;
  await expect(read(file, { piece: 65_536 })).rejects.toThrow(/line 3.+million characters/);
});

test('a file without dates holds balances and zones', async () => {
  expect(await read('user_id,balance,time_zone\n1,"1,250.00",asia/tokyo\n2,,')).toMatchObject([
    { userId: '1', points: 1250, zone: 'Asia/Tokyo' },
    { userId: '2', points: null, zone: null },
  ]);
});

test.each([
  ['uid,date\n1,2026-05-17\n\n1.23E+17,2026-05-17', /line 4.+spreadsheet/],
  ['uid,date\n1001.0,2026-05-17', /line 2.+spreadsheet/],
  ...['#N/A', '#DIV/0!', '####', 'n/a', 'NaN', '１００１'].map((id) => [
    `uid,date\n${id},2026-05-17`,
    /line 2.+real id/,
  ]),
  ['uid,date\n,2026-05-17', /line 2.+user id is missing/],
  ['uid,date\n1,2026-02-30', /line 2.+not a date/],
  ['uid,date\n1,2026-05-17 25:00', /line 2.+not a date/],
  ...['10:00+99:00', '10:00+08:75', '10:00:75'].map((time) => [`uid,date\n1,2026-05-17 ${time}`, /line 2.+not a date/]),
  ['uid,date\n1,17 Mxy 2026', /line 2.+not a date/],
  ['uid,day\n1,3', /line 2.+dateColumn/],
  ['uid,date\n1,2026-12-02', /line 2.+has not begun/],
  ['uid,date\n1,04/04/2026\n1,03/04/2026', /line 3.+dateFormat/],
  ['uid,date\n1,17/05/26', /line 2.+dateFormat/],
  ['uid,date\n1,13/04/2026\n1,04/13/2026', /line 3.+dateFormat/],
  ['uid,date\n1,2026-05-17,more', /line 2.+3 cells/],
  ['uid,date\n"1,2026-05-17\n2,2026-05-17', /quote is not closed/],
  ['uid,date,date\n1,2026-05-17,2026-05-18', /two columns/],
  ['uid,date,deleted\n1,2026-05-17,maybe', /line 2.+deleted/],
  ['who,when\n1,2026-05-17', /userColumn and dateColumn/],
  ['uid,month,sign_record\n1,202602,AAAACA==', /line 2.+day 29 of a month with 28/],
  ['uid,month,sign_days,sign_record\n1,202605,2,gA==', /line 2.+counts 2/],
  ['uid;points\n1;1.250', /line 2.+whole number/],
  ['uid,signed_on,points\n1,2026-05-17,5', /line 2.+dateColumn.+contents=balances/],
  ['uid,points\n1,-5', /line 2.+whole number/],
  ['{"uid":1,"date":"2026-05-17"}\n{"uid":', /line 2.+not a JSON object/],
  ['[{"uid":1}]', /JSON array/],
  [' \n', /empty/],
  ['uid,date,status\n1,2026-05-17,1\n1,2026-05-18,0', /line 3.+statusValues/],
  ['uid,date,type\n1,2026-05-17,1\n1,2026-05-18,2', /line 3.+statusValues/],
  ['uid,date,type\n1,2026-05-17,0\n1,2026-05-18,1', /line 3.+statusValues/],
  ['uid,date,Meditate\n1,2026-05-17,YES\n1,2026-05-18,NO', /line 3.+statusColumn/],
  ['uid,date,备注\n1,2026-05-17,补签', /line 2.+statusColumn.+ignoreColumns/],
  ['uid,date,habit\n1,2026-05-17,run\n1,2026-05-18,read', /line 3.+ignoreColumns/],
  ['user_id,member_id,date\n1,2,2026-05-17', /could be the user.+userColumn/],
  ['用户名,手机号,日期\nann,139,2026-05-17', /could be the user.+userColumn/],
  ['id,username,points\n1,ann,5', /could be the user.+userColumn/],
  ['会员ID,积分余额,创建时间\n1,5,2026-05-17\n2,6,2026-05-18', /contents=days.+contents=balances/],
  ['uid,streak,created_at\n1,5,2026-05-17', /contents=streaks.+dateColumn/],
  ['uid,last_sign_date,total_days\n1,2026-05-17,9', /streakColumn/],
  ['uid,sign_date,keep_days\n1,2026-05-17,9', /streakColumn/],
  ['uid,last_sign_date,streak\n1,2026-05-17,n/a', /line 2.+no streak/],
  ['uid,points\n1,5\n合计,5', /line 3.+row of sums/],
  ['user_id,points,freezes,make_up_cards\n1,5,0,0\nTotal,5,0,0', /line 3.+row of sums/],
  ['uid,points\n1,1.25E+04', /line 2.+whole number/],
  ['uid,points,streak\n1,5,3', /dateColumn.+contents=balances/],
  ['uid,last_sign_date,streak,total\n1,2026-05-17,9,3', /line 2.+more than the total/],
  ['uid,date,note\n1,2026-05-16,"glad\n1,2026-05-17,a 9" pan\n', /line 2.+quote/],
  ['uid,date,note\r\n1,2026-05-15,"a\r\nb"\r\n1,2026-05-16,"glad\r\n1,2026-05-17,9"\r\n', /line 4.+quote/],
  ['note,uid,date\n"glad,1,2026-05-16\n9",1,2026-05-17', /line 2.+quote/],
  ['uid,points,note\n1,5,"glad\n2,6,9"', /line 2.+quote/],
  [Buffer.from('uid,date\r\n1,2026-05-17\r\n\xd5\xc5,2026-05-17', 'latin1'), /line 3.+encoding=gb18030/],
])('%j is refused with its cause', async (file, cause) => {
  await expect(read(file)).rejects.toThrow(cause);
});
