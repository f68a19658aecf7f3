import { Clock } from '@daymark/common';
import { Database } from '@daymark/database';
import { JobRepository } from '@daymark/jobs';
import { ReportRepository } from '../../libs/reward/src/report/report.repository';
import { until } from '../support/api';
import { damageable, liveTraffic, users } from '../support/damage';
import { useService } from '../support/deployment';

const service = useService();
afterEach(() => jest.restoreAllMocks());

const NOTHING = { opening: 0, issued: 0, refunded: 0, spent: 0, revoked: 0, expired: 0, erased: 0, closing: 0 };
const pathOf = (from, to = from) => `/stats/points?from=${from}&to=${to}`;
const reportOf = (program, from, to?) => program.get(pathOf(from, to));
const ask = (program, from, to?) => program.api.send('GET', program.path + pathOf(from, to));
const change = (user, amount) => user.request('points', { amount, reason: 'Test' });
const sandbox = (settings = {}) => damageable(service, { rewards: { cycle: [10] }, ...settings });

test("books each kind on the day that it happens in the program's zone, and a closed day stands", async () => {
  const { program } = await sandbox({ timeZone: 'Asia/Shanghai', freezes: { price: 3 }, makeUp: { price: 4 } });
  const [ann, bob] = [program.user('ann'), program.user('bob')];
  await program.checkInAll(['ann', 'bob']);
  await program.import('user_id,points\ncy,500\n');
  await program.setClock('2026-01-03T23:59:59+08:00');
  await change(ann, 100);
  await ann.request('make-ups', { day: '2026-01-02' });
  await ann.request('freezes');
  await change(ann, -20);
  const closed = { ...NOTHING, issued: 620, spent: 27, closing: 593 };
  const items = [
    { ...NOTHING, day: '2026-01-01', issued: 520, closing: 520 },
    { ...NOTHING, day: '2026-01-02', opening: 520, closing: 520 },
    { ...NOTHING, day: '2026-01-03', opening: 520, issued: 100, spent: 27, closing: 593 },
  ];

  await program.setClock('2026-01-04T00:00:00+08:00');
  await bob.checkIn({ at: '2026-01-03T04:00:00Z' });
  await bob.checkIn();
  await bob.send('DELETE', '/check-ins/2026-01-04');
  await program.import('user_id,points\ncy,450\n');
  await ann.send('DELETE', '');
  await program.user('dan').checkIn();

  const today = { opening: 593, issued: 30, revoked: 60, erased: 83, closing: 480 };
  expect(await reportOf(program, '2026-01-04')).toMatchObject({ ...NOTHING, ...today });
  await program.runJob('rebuild');
  expect(await reportOf(program, '2026-01-01', '2026-01-03')).toEqual({ ...closed, items, next: null });
  expect(await program.runJob('verify')).toMatchObject({ mismatches: 0 });
});

test('adds exactly beyond 2^53, and refuses to show such a figure', async () => {
  const { program, key, sql } = await sandbox();
  await sql(
    `INSERT INTO point_total VALUES (${key}, 20454, 'issued', 9007199254740990), (${key}, 20454, 'spent', 9007199254740990)`,
  );
  await change(program.user('ann'), 3);
  expect(await ask(program, '2026-01-01')).toMatchObject({
    status: 409,
    body: { code: 'report_too_large', detail: expect.stringContaining('9007199254740993') },
  });
  expect(await reportOf(program, '2026-01-02')).toMatchObject({ opening: 3, closing: 3 });
});

test("counts a real program's points in the metrics, from zero", async () => {
  const { program: other } = await sandbox();
  const program = await service.api.createProgram({ rewards: { cycle: [10] } });
  const series = async (id) =>
    (await service.api.ok('GET', '/metrics'))
      .split('\n')
      .filter((line) => line.startsWith('points_') && line.includes(id));
  const expected = (issued, spent) => [
    `points_issued_total{program="${program.id}"} ${issued}`,
    `points_spent_total{program="${program.id}"} ${spent}`,
  ];
  expect(await series(program.id)).toEqual(expected(0, 0));
  for (const user of [other.user('ann'), program.user('ann')]) {
    await user.checkIn();
    await change(user, -4);
  }
  await until(async () => expect(await series(program.id)).toEqual(expected(10, 4)), 5000);
  expect(await series(other.id)).toEqual([]);
});

test('does not close a day in the minute after its end', async () => {
  let now = Date.parse('2026-01-02T00:00:20Z');
  const replica = await service.deployment.start({ clock: Object.assign(new Clock(), { now: () => now }) });
  const program = await replica.api.createProgram();
  const { status, headers, body } = await ask(program, '2026-01-01');
  expect([status, body.code, headers.get('retry-after')]).toEqual([503, 'report_not_ready', '40']);
  expect((await ask(program, '2026-01-02')).status).toBe(200);
  now += 40_000;
  expect((await ask(program, '2026-01-01')).status).toBe(200);
  await replica.stop();
});

describe('verify and repair', () => {
  test.each([
    [7, { revoked: 7 }],
    [-7, { issued: 7 }],
  ])('find a report that is off by %d, and correct it today', async (error, correction) => {
    const { program, sql } = await sandbox();
    await program.checkInAll(['ann', 'bob']);
    await program.setClock('2026-01-02');
    await sql(`UPDATE point_total SET points = points + ${error} WHERE MINE`);
    const closed = await reportOf(program, '2026-01-01');

    const findings = [{ userId: null, faults: ['report_differs'] }];
    expect(await program.runJob('verify')).toMatchObject({ findings });
    expect(await program.runJob('repair')).toMatchObject({ findings, reportCorrected: true });
    expect(await reportOf(program, '2026-01-01')).toEqual(closed);
    expect(await reportOf(program, '2026-01-02')).toMatchObject({
      ...NOTHING,
      ...correction,
      opening: 20 + error,
      closing: 20,
    });
    expect(await program.runJob('verify')).toMatchObject({ mismatches: 0 });
  });

  test('do not count an adjustment for entries that the report has had', async () => {
    const { program, sql } = await sandbox();
    await program.checkInAll(['ann', 'bob']);
    await program.setClock('2026-01-02');
    await sql('DELETE FROM user_sign WHERE MINE');
    await change(program.user('ann'), -1);
    // A block loads her history, which puts her row back.
    await program.user('ann').send('PUT', '/block', { reason: 'Test' });
    expect(await program.runJob('repair')).toMatchObject({ mismatches: 1, reportCorrected: false });
    for (const userId of ['ann', 'bob'])
      expect(await program.user(userId).ledger()).toContainEqual(
        expect.objectContaining({ kind: 'adjustment', points: 10 }),
      );
    expect(await reportOf(program, '2026-01-02')).toMatchObject({ ...NOTHING, opening: 20, spent: 1, closing: 19 });
  });
});

describe('a report that is being filled', () => {
  /** 500 members with two days each, and no report. */
  async function upgraded() {
    const { program, key, sql } = await sandbox();
    await program.checkInDaily(users(500), '2026-01-01', '2026-01-02');
    await program.setClock('2026-01-03');
    await sql('DELETE FROM point_total WHERE MINE');
    await sql(`INSERT INTO report_fill VALUES (${key}, '')`);
    const startFill = () =>
      service.app
        .get(Database)
        .use((own) => service.app.get(JobRepository).create(own, key, { kind: 'fill_report' }, 'free'));
    return { program, sql, startFill };
  }
  const PAST = { ...NOTHING, issued: 10_000, closing: 10_000 };

  test('shows nothing, and counts changes on both sides of a fill that broke off once', async () => {
    const { program, sql, startFill } = await upgraded();
    const { moveFill } = ReportRepository.prototype;
    jest
      .spyOn(ReportRepository.prototype, 'moveFill')
      .mockImplementationOnce(moveFill)
      .mockRejectedValueOnce(new Error('Broken off'));
    expect(await program.jobEnded((await startFill()).id)).toMatchObject({ state: 'failed' });
    expect(await sql('SELECT CAST(through_user AS CHAR) AS id FROM report_fill WHERE MINE')).toEqual([
      { id: 'user-278' },
    ]);
    expect(await ask(program, '2026-01-01')).toMatchObject({ status: 503, body: { code: 'report_not_ready' } });

    for (const [erased, undone, emptied, newcomer] of [
      ['user-1', 'user-278', 'user-2', 'a'],
      ['user-7', 'user-279', 'user-8', '李'],
    ]) {
      await program.checkInAll([erased, undone, newcomer]);
      await program.user(undone).send('DELETE', '/check-ins/2026-01-03');
      await change(program.user(emptied), -20);
      for (const userId of [erased, emptied]) await program.user(userId).send('DELETE', '');
      await program.user(erased).checkIn();
    }

    expect(await program.runJob('repair')).toMatchObject({ mismatches: 0, reportCorrected: false });
    expect(await reportOf(program, '2026-01-01', '2026-01-02')).toMatchObject(PAST);
    expect(await reportOf(program, '2026-01-03')).toMatchObject({
      issued: 80,
      revoked: 20,
      spent: 40,
      erased: 60,
      closing: 9960,
    });
  });

  test('is exact beside live changes, with two jobs at once', async () => {
    const { program, startFill } = await upgraded();
    const stop = liveTraffic(program, users(500));
    await until(async () => expect((await program.user('new-3-0').get()).totalDays).toBe(1));
    for (const { id } of await Promise.all([startFill(), startFill()]))
      expect(await program.jobEnded(id)).toMatchObject({ state: 'done' });
    await stop();
    expect(await reportOf(program, '2026-01-01', '2026-01-02')).toMatchObject(PAST);
    expect(await program.runJob('verify')).toMatchObject({ mismatches: 0 });
  });
});
