import { readFileSync } from 'node:fs';
import { withConnection } from '../../apps/cli/src/database/connection';
import { listMigrations } from '../../apps/cli/src/database/migration-files';
import { daysFrom, until } from '../support/api';
import { damageable, users } from '../support/damage';
import { useService } from '../support/deployment';

const service = useService();

const expectRows = (program, query, expected) =>
  until(async () => {
    const { items } = await program.get(`/leaderboards/${query}`);
    expect(items.map(({ rank, userId, value }) => `${rank} ${userId} ${value}`)).toEqual(expected);
  }, 5000);
const expectSound = async (program) => expect((await program.runJob('verify')).findings).toEqual([]);

// It counts every program's weeks from Monday, so it comes first.
test('the migration counts every week as the check-ins did, in both month tables', async () => {
  const { program, sql } = await damageable(service, { clock: '2023-12-25T12:00:00Z' });
  const days = [...daysFrom('2023-12-25', '2024-01-02'), ...daysFrom('2024-02-26', '2024-03-03')];
  for (const [index, day] of [...days, ...daysFrom('2024-09-28', '2024-10-02'), '2024-12-30', '2025-01-01'].entries()) {
    await program.setClock(day);
    await program.checkInAll(users(24).filter((_, user) => (index + user) % (1 + (user % 8)) === 0));
  }
  await program.setClock('2025-03-05');
  await program.runJob('archive');
  expect(await sql('SELECT DISTINCT month FROM user_sign_history WHERE MINE')).not.toEqual([]);
  const counts = () => sql('SELECT * FROM board_count WHERE MINE AND board = 3 ORDER BY period, value');
  const tallied = await counts();
  expect(new Set(tallied.map(({ period }) => period)).size).toBe(6);

  await sql('UPDATE board_count SET members = 0 WHERE MINE AND board = 3');
  const script = readFileSync(listMigrations().find(({ name }) => name.endsWith('week_board')).sqlFile, 'utf8');
  await withConnection(service.deployment.env.DATABASE_URL, (connection) => connection.query(script), {
    multipleStatements: true,
  });
  expect(await counts()).toEqual(tallied);
  await expectSound(program);
});

test.each([
  ['with a tail', (stored) => stored],
  ['without a tail', ({ member, version }) => ({ member: { ...member, tail: null }, version })],
])('a week that began in an archived month is counted from records %s', async (_, alter) => {
  const { program, alterRecord } = await damageable(service);
  await program.checkInDaily(['ann', 'bo', 'cy'], '2026-03-29', '2026-03-30');
  await program.checkInDaily(['ann', 'cy'], '2026-03-31', '2026-04-01');
  await program.setClock('2026-04-02');
  await program.runJob('archive');
  for (const userId of ['ann', 'bo', 'cy']) await alterRecord(userId, alter);
  await program.checkInAll(['ann', 'bo', 'dee']);
  const expected = ['1 ann 4', '2 cy 3', '3 bo 2', '4 dee 1'];
  await expectRows(program, 'week?user=ann&user=bo&user=cy&user=dee', expected);
  await expectRows(program, 'week', expected);
  expect(await program.get('/leaderboards/week/users/bo')).toEqual({ rank: 3, value: 2 });
  await expectSound(program);

  await program.runJob('rebuild');
  await program.user('bo').request('make-ups', { day: '2026-03-31', free: true });
  await program.user('ann').send('DELETE', '/check-ins/2026-04-02');
  await program.user('dee').request('merges', { from: 'cy' });
  await expectRows(program, 'week', ['1 dee 4', '2 ann 3', '2 bo 3']);
  await program.setClock('2026-04-06T00:00:00Z');
  await expectRows(program, 'week', []);
  await expectSound(program);
});

test('a refill finds the best of a week whose days lie in two months', async () => {
  const { program, flush } = await damageable(service);
  await program.checkInDaily(users(250), '2026-03-30', '2026-03-31');
  await program.checkInDaily(['april', 'user-7'], '2026-04-01', '2026-04-01');
  await program.checkInDaily(['april'], '2026-04-02', '2026-04-04');
  await flush();
  await program.runJob('rebuild');
  const { items } = await program.get('/leaderboards/week');
  expect(items.map(({ value }) => value)).toEqual([4, 3, ...Array(98).fill(2)]);
  expect(service.logs.join()).not.toContain('board_count');
});

test("a weekly program's streaks are ranked and counted in weeks, until a week ends short", async () => {
  const { program } = await damageable(service, { weekStartsOn: 'sun', streakBy: { period: 'week', days: 2 } });
  const spread = async () =>
    (await program.get('/stats/streaks')).items.map(({ streak, members }) => [streak, members]);
  await program.checkInDaily(['ann', 'bo'], '2026-01-04', '2026-01-06');
  await program.checkInDaily(['ann', 'bo', 'cy'], '2026-01-11', '2026-01-11');
  await program.checkInDaily(['ann'], '2026-01-12', '2026-01-12');
  await program.setClock('2026-01-17T23:59:59Z');
  await expectRows(program, 'streak', ['1 ann 2', '2 bo 1']);
  await expectRows(program, 'week', ['1 ann 2', '2 bo 1', '2 cy 1']);
  expect(await spread()).toEqual([
    [1, 1],
    [2, 1],
  ]);
  await program.setClock('2026-01-18T00:00:00Z');
  await expectRows(program, 'streak', ['1 ann 2']);
  await expectRows(program, 'week', []);
  expect(await spread()).toEqual([[2, 1]]);
});
