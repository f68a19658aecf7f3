import { RecordRepository } from '../../libs/member-store/src/redis/record.repository';
import { useService } from '../support/deployment';
import { holdAt } from '../support/hold-at';

const service = useService();

afterEach(() => jest.restoreAllMocks());

test('a commit that loses some compares stores the other changes once, and wastes no slot', async () => {
  const program = await service.api.createProgram({ clock: '2027-03-01T12:00:00Z', rewards: { cycle: [10] } });
  const users = Array.from({ length: 300 }, (_, index) => `u${index}`);
  const isReturning = (_, index) => index % 2 === 0;
  const isOvertaken = (_, index) => index % 3 === 0;
  await program.checkInAll(users.filter(isReturning));
  await program.setClock('2027-03-02T12:00:00Z');

  const commit = holdAt(service.app.get(RecordRepository), 'commit');
  const held = service.api.ok('POST', `${program.path}/check-ins`, { items: users.map((userId) => ({ userId })) });
  await commit.reached;
  await program.checkInAll(users.filter(isOvertaken));
  commit.release();

  expect((await held).items.map(({ status, member }) => [status, member.points])).toEqual(
    users.map((user, index) => [
      isOvertaken(user, index) ? 'already_checked_in' : 'checked_in',
      isReturning(user, index) ? 20 : 10,
    ]),
  );
  expect(await program.runJob('verify')).toMatchObject({ members: 300, mismatches: 0 });
  expect((await program.get('/stats/points?from=2027-03-01&to=2027-03-02')).closing).toBe(4500);

  const { deployment } = service;
  const programKey = await deployment.value('SELECT `key` FROM program WHERE id = ?', [program.id]);
  const metas = await deployment.keys('*:meta');
  const slots = await Promise.all(metas.map((meta) => deployment.redis.hget(meta, `slots:${programKey}`)));
  expect(slots.reduce((sum, count) => sum + Number(count), 0)).toBe(300);
});
