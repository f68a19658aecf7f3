import { MemberStore } from '@daymark/member-store';
import { FenceRepository } from '../../libs/member-store/src/redis/fence.repository';
import { daysFrom, until } from '../support/api';
import { useService } from '../support/deployment';
import { holdAt } from '../support/hold-at';

const service = useService();
afterEach(() => jest.restoreAllMocks());

const sandbox = (settings = {}) => service.api.createProgram({ clock: '2026-03-02T12:00:00Z', ...settings });
const users = (count) => Array.from({ length: count }, (_, i) => `u${i}`);
const fileOf = (userIds, days) =>
  `user_id,date\n${days.flatMap((day) => userIds.map((id) => `${id},${day}\n`)).join('')}`;

test('imported days pay nothing, continue the streak, and count the bonuses that they pass as paid', async () => {
  const rewards = {
    cycle: [1],
    milestones: [400, 427].map((streak) => ({ streak, points: 100 })),
    monthly: [{ days: 1, points: 50 }],
  };
  const program = await sandbox({ rewards });
  const file = `${fileOf(['ann'], daysFrom('2025-01-01', '2026-03-01').reverse())}ann,2025-01-01\n`;
  const counts = { rows: 426, imported: 425, duplicates: 1, skipped: 0 };
  expect((await program.import(file, '?dryRun')).result).toMatchObject({
    ...counts,
    columns: { user: 'user_id', date: 'date' },
  });
  expect((await program.user('ann').get()).totalDays).toBe(0);

  expect((await program.import(file)).result).toMatchObject(counts);
  expect((await program.import(file)).result).toMatchObject({ imported: 0, duplicates: 426 });
  expect(await program.user('ann').get()).toMatchObject({
    firstDay: '2025-01-01',
    streak: { current: 425 },
    points: 0,
  });
  expect(await program.checkInDaily(['ann'], '2026-03-02', '2026-03-03')).toEqual([1, 101]);
  await until(async () =>
    expect((await program.get('/leaderboards/total')).items).toEqual([{ rank: 1, userId: 'ann', value: 427 }]),
  );
  expect((await program.runJob('verify')).mismatches).toBe(0);
});

test('an import joins what a member has done here, and returns a freeze', async () => {
  const program = await sandbox({ clock: '2026-02-25T12:00:00Z' });
  const ann = program.user('ann');
  await ann.checkIn();
  await ann.request('freezes', { free: true });
  await program.setClock('2026-03-02');
  expect((await program.import(fileOf(['ann'], daysFrom('2026-02-24', '2026-03-02')))).result.imported).toBe(6);
  expect(await ann.get()).toMatchObject({ checkedInToday: true, streak: { current: 7 }, freezes: 1, points: 1 });
  expect((await ann.checkIn()).body).toMatchObject({ status: 'already_checked_in', reward: { points: 0 } });
  expect(await ann.ledger()).toMatchObject([{ kind: 'freeze' }, { kind: 'daily', day: '2026-02-25', points: 1 }]);
});

test('a fault in the last row fails the import before anything is stored, and the file is not kept', async () => {
  const program = await sandbox();
  const job = await program.import(`${fileOf(users(9000), ['2026-03-01'])}u1,someday`);
  expect(job).toMatchObject({
    state: 'failed',
    error: { code: 'unreadable_file', detail: expect.stringContaining('line 9002') },
  });
  expect((await program.user('u1').get()).totalDays).toBe(0);
  for (const table of ['import_file', 'import_chunk', 'import_row']) {
    await until(async () => expect(await service.deployment.value(`SELECT COUNT(*) FROM ${table}`)).toBe(0));
  }
});

test('a refusal lists the first hundred bad rows, and counts them all', async () => {
  const program = await sandbox();
  const { error } = await program.import(`${fileOf(users(150), ['someday'])}u1,2026-03-01,more\n"u2`);
  expect([error.badRowCount, error.badRows.length]).toEqual([152, 100]);
  expect(error.badRows[99]).toMatchObject({
    line: 101,
    code: 'invalid_date',
    params: { column: 'date', value: 'someday' },
  });
});

test('one row a user gives the streak its days, and carries the total and the longest through a rebuild', async () => {
  const program = await sandbox({ rewards: { cycle: [1], milestones: [{ streak: 63, points: 100 }] } });
  const file =
    'uid,last_sign_date,continuous_days,total_days,max_streak,city\nann,2026-03-01,62,300,90,Oslo\nbob,,0,7,,\n';
  expect((await program.import(file, '?dryRun')).result).toMatchObject({
    layout: 'streaks',
    ignoredColumns: ['city'],
    sample: [{ line: 2, userId: 'ann', lastDay: '2026-03-01', streak: 62, total: 300, longest: 90 }, { line: 3 }],
  });
  expect((await program.import(file)).result).toMatchObject({ imported: 63, duplicates: 0 });
  expect((await program.import(file)).result).toMatchObject({ imported: 0, duplicates: 63 });
  expect(await program.checkInDaily(['ann'], '2026-03-02', '2026-03-02')).toEqual([1]);
  await program.runJob('rebuild');
  const ann = { firstDay: '2025-12-30', totalDays: 301, streak: { current: 63, longest: 90 } };
  expect(await program.user('ann').get()).toMatchObject(ann);
  expect((await program.user('bob').get()).totalDays).toBe(7);
  expect((await program.runJob('verify')).mismatches).toBe(0);
});

test('opening balances count once, a later file corrects them, and a zone does not undo a move', async () => {
  const program = await sandbox();
  const ann = program.user('ann');
  await ann.checkIn();
  const balances = (points) =>
    program.import(`user_id,points,time_zone\nann,${points},Europe/Paris\nbob,0,Asia/Tokyo\ncat,0,\n`);
  expect((await balances(500)).result).toMatchObject({ layout: 'balances', imported: 2 });
  await ann.send('PUT', '/time-zone', { timeZone: 'Europe/Rome' });
  expect((await balances(500)).result.imported).toBe(0);
  await balances(520);
  expect(await ann.get()).toMatchObject({ points: 521, timeZone: 'Europe/Rome' });
  expect([await ann.ledgerSum(), (await program.user('bob').get()).timeZone]).toEqual([521, 'Asia/Tokyo']);
  expect((await program.import('user_id,points\nann,1\nann,1\nann,2')).error.detail).toMatch(
    /line 4.+one row for each user/,
  );
});

test('the body is the file whatever its type and size, but not a form', async () => {
  const program = await sandbox();
  const post = (type, query = '') =>
    service.api.send('POST', `${program.path}/imports${query}`, 'x'.repeat(2 ** 21), { 'content-type': type });
  expect((await post('application/json')).status).toBe(202);
  expect((await post('multipart/form-data; boundary=x')).body.detail).toMatch(/--data-binary/);
  expect((await post('text/csv', '?encoding=klingon')).body.errors).toMatchObject([{ field: 'encoding' }]);
});

test('check-ins and spends during an import are kept', async () => {
  const program = await sandbox({ rewards: { cycle: [10] } });
  const hold = holdAt(service.app.get(FenceRepository), 'standing');
  const job = program.import(fileOf(users(1200), daysFrom('2026-02-27', '2026-03-01')));
  await hold.reached;
  const live = program.checkInAll(users(300));
  hold.release();
  await live;
  await Promise.all(users(40).map((id) => program.user(id).request('points', { amount: 1, reason: 'gift' })));
  expect((await job).result.imported).toBe(3600);
  await until(async () =>
    expect(
      await service.deployment.query(
        'SELECT streak, SUM(points) AS points, COUNT(*) AS members FROM member JOIN program ON `key` = program_key WHERE id = ? GROUP BY streak ORDER BY streak',
        [program.id],
      ),
    ).toEqual([
      { streak: 3, points: 0, members: 900 },
      { streak: 4, points: 3040, members: 300 },
    ]),
  );
  expect((await program.runJob('verify')).mismatches).toBe(0);
});

test('an import whose process is killed is finished by another, with exact counts', async () => {
  const program = await sandbox();
  await program.user('u999').checkIn();
  await program.user('u999').ledger();
  // The member who comes last holds the import up until it is killed.
  const release = await service.deployment.holdLock(
    `SELECT * FROM member WHERE user_id = 'u999' AND program_key = (SELECT \`key\` FROM program WHERE id = '${program.id}') FOR UPDATE`,
  );
  const doomed = await service.deployment.spawn();
  const takenOver = jest.spyOn(service.app.get(MemberStore), 'transactMany');
  const { id } = await doomed.api.ok(
    'POST',
    `${program.path}/imports`,
    fileOf(users(3000), ['2026-02-28', '2026-03-01']),
  );
  await until(async () =>
    expect(
      await service.deployment.value('SELECT MAX(imported) FROM import_file WHERE job_id = ?', [id]),
    ).toBeGreaterThan(4000),
  );
  await doomed.kill();
  await release();

  expect((await program.jobEnded(id)).result).toMatchObject({ rows: 6000, imported: 6000, duplicates: 0 });
  expect(takenOver).toHaveBeenCalled();
  expect((await program.user('u999').get()).streak.current).toBe(3);
  expect((await program.runJob('verify')).mismatches).toBe(0);
});

test.each(['ann', `用户"${'x'.repeat(70)}`])('erasing %s takes them out of samples and bad rows', async (userId) => {
  const program = await sandbox();
  const balances = (...rows) => rows.map(([id, points]) => JSON.stringify({ user_id: id, points })).join('\n');
  const rehearsed = await program.import(balances([userId, 1], ['bob', 1]), '?dryRun');
  const refused = await program.import(balances([userId, 1], [userId, 2], ['bob', 1], ['bob', 2]));
  const start = userId.slice(0, 2);
  for (const { result, error } of [rehearsed, refused])
    expect(JSON.stringify([result?.sample, error?.detail])).toContain(start);

  expect((await program.user(userId).send('DELETE', '')).status).toBe(204);
  expect((await program.get(`/jobs/${rehearsed.id}`)).result).toEqual({
    ...rehearsed.result,
    sample: [expect.objectContaining({ userId: 'bob' })],
  });
  expect((await program.get(`/jobs/${refused.id}`)).error).toEqual({
    ...refused.error,
    detail: 'The row of an erased user cannot be read.',
    badRows: refused.error.badRows.filter(({ params }) => params.userId === 'bob'),
  });
});
