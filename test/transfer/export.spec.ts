import { parse } from 'csv-parse/sync';
import { useService } from '../support/deployment';

const service = useService();
const IDS = [
  'ann',
  '42',
  '007',
  '1234567890123456789',
  '=1+1',
  "'quoted",
  '1.0',
  'MAR1',
  'a,"b";c',
  '用户',
  'NULL',
  'Total',
];

async function busyProgram() {
  const program = await service.api.createProgram({ clock: '2026-01-28T12:00:00Z', restDays: ['sun'] });
  await program.checkInDaily(IDS, '2026-01-28', '2026-01-29');
  const ann = program.user('ann');
  await ann.request('freezes', { free: true });
  await ann.request('excuses', { from: '2026-01-31', to: '2026-02-02', reason: '@SUM(A1)\nsecond line' });
  await ann.request('excuses', { from: '2026-02-06', to: '2026-02-09', reason: 'away' });
  await program.setClock('2026-02-04');
  await ann.checkIn({ timeZone: 'Europe/Paris' });
  await ann.request('make-ups', { day: '2026-02-03', payWith: 'external' });
  await ann.request('freezes', { free: true });
  await ann.request('make-up-cards', { count: 2 });
  await ann.send('PUT', '/reminder', { at: '07:30' });
  await program.user('42').send('PUT', '/reminder', { at: null });
  await program.runJob('archive');
  return program;
}

const download = async (program, query) => {
  const response = await fetch(`${program.api.url}${program.path}/export?${query}`, {
    headers: { authorization: `Bearer ${program.api.key}` },
  });
  return Buffer.from(await response.arrayBuffer());
};

test.each(['csv', 'jsonl'])(
  'an export as %s imports into a new program with the same calendars, streaks and balances',
  async (format) => {
    const source = await busyProgram();
    const copy = await service.api.createProgram({ clock: '2026-02-04T12:00:00Z', restDays: ['sun'] });
    for (const contents of ['days', 'balances']) {
      expect((await copy.import(await download(source, `contents=${contents}&format=${format}`))).error).toBeNull();
    }
    const everything = (program) =>
      Promise.all(
        IDS.flatMap((id) => ['', '/calendar/2026-01', '/calendar/2026-02'].map((path) => program.user(id).get(path))),
      );
    const [ann, ...others] = await everything(source);
    expect(await everything(copy)).toEqual([{ ...ann, makeUpsLeft: 3 }, ...others]);
    expect(ann).toMatchObject({ streak: { current: 4 }, freezes: 1, makeUpCards: 2, remindAt: '07:30' });
    expect((await copy.user('42').get()).remindAt).toBeNull();
  },
);

test('an excuse of centuries is one row, and carried totals survive the round trip', async () => {
  const settings = { clock: '2026-02-04T12:00:00Z', restDays: ['sun'] };
  const [source, copy] = [await service.api.createProgram(settings), await service.api.createProgram(settings)];
  await source.import('uid,last_sign_date,streak,total,longest\nann,2026-02-03,2,50,20');
  await source.user('ann').request('excuses', { from: '2026-02-06', to: '2999-12-31', reason: 'away' });
  const days = await download(source, 'contents=days');
  expect(parse(days, { from: 4 })).toEqual([['ann', '2026-02-06', 'excused', '', '2999-12-31']]);
  expect((await copy.import(days)).result.imported).toBe(3);
  expect((await copy.import(days)).result.imported).toBe(0);
  await copy.import(await download(source, 'contents=balances'));
  expect(await copy.user('ann').get()).toMatchObject({ totalDays: 50, streak: { current: 2, longest: 20 } });
  expect(await copy.user('ann').get('/calendar/2026-02')).toEqual(await source.user('ann').get('/calendar/2026-02'));
  expect(await download(copy, 'contents=days')).toEqual(days);
});

test("users' text stays text in a spreadsheet, and `since` leaves out who has not changed", async () => {
  const program = await busyProgram();
  const rows = async (query) => parse(await download(program, query), { bom: true, columns: true });
  expect((await rows('contents=balances')).map((row) => row.user_id).sort()).toEqual(
    [
      'ann',
      '42',
      "'007",
      "'1234567890123456789",
      "'=1+1",
      "''quoted",
      "'1.0",
      "'MAR1",
      'a,"b";c',
      '用户',
      "'NULL",
      "'Total",
    ].sort(),
  );
  await program.setClock('2026-02-05');
  await program.user('ann').request('points', { amount: -1, reason: '-1+2' });
  const ledger = await rows('contents=ledger&since=2026-02-05');
  expect(ledger.map((row) => row.entry_id)).toEqual((await program.user('ann').ledger()).map(({ id }) => id).reverse());
  expect(ledger.map(({ reason }) => reason).filter(Boolean)).toEqual(["'@SUM(A1)\nsecond line", 'away', "'-1+2"]);
  expect(ledger.at(-1).amount).toBe('-1');
});
