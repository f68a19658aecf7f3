import { RedisCalm } from '@daymark/events';
import { until } from '../support/api';
import { feedOf } from '../support/feed';
import { freshly, journalsEmptied, useOwnRedis } from '../support/own-stores';

const own = useOwnRedis();
const rowsLeft = () => own.deployment.value('SELECT COUNT(*) FROM queued_check_in');

test('a check-in counts although the replica that queued it stays away, and its streak is not told as broken', async () => {
  const [stays, leaves] = [await own.deployment.start(), await own.deployment.start()];
  const program = await stays.api.createProgram({ clock: '2026-04-01T12:00:00Z', rewards: { cycle: [10] } });
  await program.checkInAll(['ann', 'absent']);
  await program.setClock('2026-04-02');
  const there = leaves.api.program(program.id).user('ann');
  await until(async () => expect((await there.get()).today).toBe('2026-04-02'));
  await journalsEmptied(stays);
  // Only the shared queue is left to hold up the timed events.
  const calm = jest.spyOn(stays.app.get(RedisCalm), 'isCalm', 'get').mockImplementation(function () {
    return !this.threads.awaitsReplay;
  });

  await own.redis.kill();
  expect((await there.checkIn()).status).toBe(202);
  await leaves.stop();
  await until(() => expect(stays.app.get(RedisCalm).isCalm).toBe(false));
  await program.setClock('2026-04-03');
  await own.redis.start();

  const broken = async () => (await feedOf(stays, program)).filter(({ type }) => type === 'streak.broken');
  await until(async () => expect(await broken()).toMatchObject([{ userId: 'absent' }]));
  calm.mockRestore();
  expect(await freshly(program.user('ann'))).toMatchObject({ points: 30, streak: { current: 2 } });
  expect(await rowsLeft()).toBe(0);

  await journalsEmptied(await own.deployment.start({ dataDir: leaves.dataDir }));
  expect(await program.user('ann').ledgerSum()).toBe(30);
});

test('a replica that replays its own journal takes its rows away', async () => {
  const replica = await own.deployment.start();
  await own.redis.kill();
  expect((await replica.api.program('daily').user('ann').checkIn()).status).toBe(202);
  expect(await rowsLeft()).toBe(1);
  await own.redis.start();
  await journalsEmptied(replica);
  expect(await rowsLeft()).toBe(0);
});
