import { Unavailable } from '@daymark/common';
import { Database } from '@daymark/database';
import { until } from '../support/api';
import { Deployment } from '../support/deployment';
import { freshly, journalsEmptied } from '../support/own-stores';
import { startMysql } from '../support/stores';

let mysql;
let deployment: Deployment;
beforeAll(async () => {
  mysql = await startMysql();
  deployment = await Deployment.create({ DATABASE_URL: mysql.url });
});
afterAll(async () => {
  mysql.thaw();
  await deployment.stop();
  await mysql.stop();
});

const SETTINGS = { clock: '2026-03-31T12:00:00Z', rewards: { cycle: [10] } };

test.each([
  ['killed', () => mysql.kill(), () => mysql.start()],
  ['frozen', () => mysql.freeze(), () => mysql.thaw()],
])("while MySQL is %s, check-ins and today's reads go on, and debits wait", async (_, fail, mend) => {
  const replica = await deployment.start();
  const program = await replica.api.createProgram(SETTINGS);
  const ann = program.user('ann');
  await ann.checkIn();
  await program.setClock('2026-04-02');
  await program.runJob('archive');
  await fail();

  const refusals = await Promise.all([
    program.user('bob').request('freezes', { free: true }, 'k'),
    ann.send('GET', '/calendar/2026-03'),
  ]);
  expect(refusals.map(({ status, body }) => [status, body.code])).toEqual(Array(2).fill([503, 'unavailable']));
  expect((await program.checkInAll(['ann', 'bob'])).map(({ status }) => status)).toEqual(['checked_in', 'checked_in']);
  expect((await ann.checkIn({ at: '2026-04-01T12:00:00Z' })).status).toBe(202);
  expect((await ann.get('/calendar/2026-04')).count).toBe(1);
  expect((await replica.api.ok('GET', '/health/ready')).details.checkIns).toMatchObject({
    status: 'up',
    mysql: 'down',
  });

  await mend();
  await journalsEmptied(replica);
  expect(await freshly(ann)).toMatchObject({ streak: { current: 3 }, points: 30 });
  expect(await ann.ledgerSum()).toBe(30);
  expect((await program.user('bob').request('freezes', { free: true }, 'k')).body.member.freezes).toBe(1);
  expect(replica.logs.filter((line) => !line.startsWith('Will retry: '))).toEqual([]);
  await replica.stop();
});

test('in a long outage the outbox fills, then the journal, and all that was acknowledged counts with no extra', async () => {
  const replica = await deployment.start({ env: { DAYMARK_OUTBOX_LIMIT: '1600', DAYMARK_JOURNAL_LIMIT_MB: '1' } });
  const program = await replica.api.createProgram(SETTINGS);
  await mysql.kill();
  const answers = await program.checkInAll(Array.from({ length: 9000 }, (_, i) => `${i}`.padEnd(100, '-')));
  expect([...new Set(answers.map(({ status, code }) => code ?? status))]).toEqual([
    'checked_in',
    'queued',
    'unavailable',
  ]);
  await until(async () => expect(await replica.api.ok('GET', '/metrics')).toContain('journal_writable 0'));

  await mysql.start();
  await journalsEmptied(replica);
  const acknowledged = answers.filter(({ status }) => status !== 'refused').length;
  const totals =
    'SELECT COUNT(*) AS members, SUM(points) AS points FROM member JOIN program ON `key` = program_key WHERE id = ?';
  expect(await deployment.query(totals, [program.id])).toEqual([{ members: acknowledged, points: 10 * acknowledged }]);
  expect((await program.user('later').checkIn()).status).toBe(201);
});

test('a transaction that deadlocks again and again is given up as unavailable', async () => {
  const replica = await deployment.start();
  const work = jest.fn((sql) => sql.$executeRawUnsafe("SIGNAL SQLSTATE '40001' SET MYSQL_ERRNO = 1213"));
  await expect(replica.app.get(Database).transaction(work)).rejects.toBeInstanceOf(Unavailable);
  expect(work).toHaveBeenCalledTimes(3);
  await replica.stop();
});
