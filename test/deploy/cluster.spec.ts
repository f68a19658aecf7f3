import { HASH_TAGS, RedisStore } from '@daymark/redis';
import { until } from '../support/api';
import { LOGIN, moveSlot, promoted } from '../support/cluster';
import { Traffic, useTopology } from '../support/cluster-traffic';
import { freshly } from '../support/own-stores';

const { servers, deploy } = useTopology();
const urlOf = (nodes) => `redis+cluster://${LOGIN}@${nodes.map(({ host }) => host).join(',')}`;

test('slots move under load, and purchases, boards, the archive and removal work on all masters', async () => {
  const nodes = await servers.startCluster();
  const traffic = await Traffic.on(await deploy(urlOf(nodes)));
  const [here, there] = traffic.programs;
  const slotOf = (partition) => nodes[0].admin.call('CLUSTER', 'KEYSLOT', `{${HASH_TAGS[partition]}}`);

  await traffic.during(async () => {
    // The first and the last partition stay split until check-ins have been turned away.
    const refused = () => until(async () => expect(await traffic.send(50)).toContain('queued'));
    await moveSlot(await slotOf(0), nodes[0], nodes[1], refused);
    for (const partition of [1, 2, 3]) await moveSlot(await slotOf(partition), nodes[0], nodes[2]);
    await moveSlot(await slotOf(0), nodes[1], nodes[0]);
    await moveSlot(await slotOf(15), nodes[2], nodes[1], refused);
    await traffic.served();
  });
  await traffic.expectEachCountedOnce();
  expect(traffic.replicas.flatMap(({ logs }) => logs).join()).not.toContain('lost data');

  const spend = (program) => program.user('user-0').request('points', { amount: -20, reason: 'shop' });
  const spent = await Promise.all([spend(here), spend(there)]);
  expect(spent.map(({ status }) => status < 300).sort()).toEqual([false, true]);
  expect((await there.user('user-0').get()).points).toBe(10);
  await until(async () => expect((await there.get('/leaderboards/streak')).items[0]).toMatchObject({ value: 2 }));
  await here.setClock('2026-05-03');
  await here.runJob('archive');
  expect((await here.user('user-1').states('2026-04')).slice(0, 3)).toEqual(['checked', 'checked', 'missed']);

  const records = () => Promise.all(nodes.map(async ({ admin }) => (await admin.keys('*}:p[0-9]*')).length));
  expect(await records()).not.toContain(0);
  await here.api.ok('DELETE', `${here.path}?confirm=${here.id}`);
  await until(async () => expect(await records()).toEqual([0, 0, 0]), 30_000);
}, 120_000);

test('a frozen master is replaced, through a plain URL that names only that master', async () => {
  const [master, , , replica] = await servers.startCluster({ hasReplica: true });
  const traffic = await Traffic.on(await deploy(`redis://${LOGIN}@${master.host}`));
  const redis = traffic.replicas[0].app.get(RedisStore);

  await traffic.during(async () => {
    master.store.freeze();
    await expect(redis.ping()).rejects.toThrow('Redis is not available');
    await promoted(replica);
    await traffic.served();
    master.store.thaw();
    await until(async () => expect(await master.admin.info('replication')).toContain('role:slave'));
    await traffic.served();
  });
  await traffic.expectEachCountedOnce();
  expect(redis.masters().map(({ options }) => options.port)).toContain(replica.store.port);
  expect(redis.masters()).toHaveLength(3);
  expect(traffic.replicas.flatMap(({ logs }) => logs).join()).toContain('Redis is away');
}, 120_000);

test('a Cluster that is away at the start is used once it is back, and a plain URL is told to change', async () => {
  const [node] = await servers.startCluster({ masters: 1 });
  await node.store.kill();
  const right = await (await deploy(urlOf([node]))).start();
  const plain = await (await deploy(`redis://${LOGIN}@${node.host}`)).start();
  const ann = right.api.program('daily').user('ann');
  expect((await ann.checkIn()).status).toBe(202);

  await node.store.start();
  await until(async () => expect((await freshly(ann)).totalDays).toBe(1));
  await until(() => expect(plain.logs.join()).toContain('Begin the URL with redis+cluster://'));
  expect((await plain.api.program('daily').user('ann').checkIn()).status).toBe(202);
});

test('a command whose answer is lost is not sent again', async () => {
  const [node] = await servers.startCluster({ masters: 1 });
  const redis = (await (await deploy(urlOf([node]))).start()).app.get(RedisStore);
  const [connection] = redis.masters();
  connection.stream.pause();
  const counted = redis.use((client) => client.incr('count')).catch((error) => error.message);
  await until(async () => expect(await node.admin.get('count')).toBe('1'));
  connection.stream.destroy();
  expect(await counted).toBe('Redis is not available.');
  await until(() => redis.ping());
  expect(await node.admin.get('count')).toBe('1');
});
