import { MemberRepository } from '../../libs/member-store/src/mysql/member.repository';
import { ShardSweeper } from '../../libs/member-store/src/redis/shard-sweeper';
import { Shards } from '../../libs/member-store/src/redis/shards';
import { until } from '../support/api';
import { damageable, liveTraffic, users } from '../support/damage';
import { useService } from '../support/deployment';

const service = useService();

const keysOf = async (key) => (await service.deployment.keys(`*:p${key}:*`)).sort();

test('replaces what Redis holds of one program under live traffic, and loses nothing', async () => {
  const other = await damageable(service);
  await other.program.checkInAll(users(20));
  const { program, key, setValue, flush } = await damageable(service);
  await program.checkInDaily(users(300), '2026-01-01', '2026-01-02');
  await flush();
  await setValue('user-299', 'garbage');
  const [oldKeys, otherKeys] = [await keysOf(key), await keysOf(other.key)];

  const stop = liveTraffic(program, users(10));
  const { members } = await program.runJob('rebuild');
  const newcomers = await stop();

  expect(members).toBeGreaterThanOrEqual(300);
  expect((await keysOf(key)).filter((name) => oldKeys.includes(name))).toEqual([]);
  expect(await keysOf(other.key)).toEqual(otherKeys);
  expect((await program.user('user-299').get()).streak.current).toBe(2);
  await until(async () =>
    expect(await program.runJob('verify')).toMatchObject({ findings: [], members: 300 + newcomers.length }),
  );
  expect(await other.program.runJob('verify')).toMatchObject({ findings: [], members: 20 });
  expect((await program.get('/leaderboards/total?limit=1')).items).toMatchObject([{ rank: 1, value: 2 }]);
});

test('a sweep asks about a shard once, however many pages its keys fill', async () => {
  const { program, key } = await damageable(service);
  await program.checkInAll(users(3000));
  const keys = await keysOf(key);
  const { programs, redis } = service.app.get(ShardSweeper);
  const shards = service.app.get(Shards);
  const openAfresh = jest.fn((programKey, partition) => shards.openAfresh(programKey, partition));
  await new ShardSweeper(redis, programs, { openAfresh }, { onNewTerm() {} }).sweep(new AbortController().signal);
  expect(openAfresh.mock.calls.filter(([programKey]) => programKey === key)).toHaveLength(16);
  expect(await keysOf(key)).toEqual(expect.arrayContaining(keys));
});

test('reports how far it is, and serves members meanwhile', async () => {
  const { program } = await damageable(service);
  await program.checkInAll(users(4000));
  const members = service.app.get(MemberRepository);
  const page = members.page.bind(members);
  let release;
  const released = new Promise((resolve) => (release = resolve));
  let laterPages = 0;
  // The count before the rebuild takes two later pages, so the third is the second half of the filling.
  const spy = jest.spyOn(members, 'page').mockImplementation(async (...args) => {
    if (args[3] !== null && ++laterPages === 3) await released;
    return page(...args);
  });

  const { id } = await service.api.ok('POST', `${program.path}/jobs`, { kind: 'rebuild' });
  await until(async () => expect((await program.get(`/jobs/${id}`)).progress).toBeCloseTo(0.525));
  expect((await program.user('user-999').checkIn()).body.status).toBe('already_checked_in');
  release();
  await until(async () => expect((await program.get(`/jobs/${id}`)).result).toEqual({ members: 4000 }));
  spy.mockRestore();
});

test('refuses to drop a record whose row in MySQL cannot be read', async () => {
  const { program, sql } = await damageable(service);
  await program.checkInAll(['a']);
  await sql("UPDATE member SET record = 'garbage' WHERE MINE");
  await expect(program.runJob('rebuild')).rejects.toThrow('repair_first');
  await program.runJob('repair');
  expect(await program.runJob('rebuild')).toEqual({ members: 1 });
  expect((await program.user('a').get()).totalDays).toBe(1);
});

test('a removed program leaves nothing in Redis', async () => {
  const { program, key, flush } = await damageable(service);
  const { deployment } = service;
  const leftovers = async () => {
    const fields = await Promise.all((await deployment.keys('*:meta')).map((meta) => deployment.redis.hkeys(meta)));
    const lists = await deployment.keys(`*top:{${key}}*`);
    return [await keysOf(key), fields.flat().filter((field) => field.endsWith(`:${key}`)), lists];
  };
  await program.checkInAll(users(50));
  await flush();
  await until(async () => expect(await leftovers()).not.toContainEqual([]));
  await service.api.ok('DELETE', `${program.path}?confirm=${program.id}`);
  await until(async () => expect(await leftovers()).toEqual([[], [], []]));
});
