import { until } from '../support/api';
import { LOGIN, promoted } from '../support/cluster';
import { Traffic, useTopology } from '../support/cluster-traffic';
import { freshly, journalsEmptied } from '../support/own-stores';

const { servers, deploy } = useTopology();
const urlOf = ({ host }) => `redis://${LOGIN}@${host}`;
const resetsOf = (replicas) => replicas.flatMap(({ logs }) => logs).filter((line) => line.includes('lost data'));

/** One replica at a time, each on its own data folder, with check-ins before and after. */
async function rollTo(server, deployment, traffic) {
  const stopped = [];
  for (const [index, replica] of [...traffic.replicas].entries()) {
    await traffic.send(100);
    await replica.stop();
    stopped.push(replica);
    traffic.replicas[index] = await deployment.start({ dataDir: replica.dataDir, env: { REDIS_URL: urlOf(server) } });
  }
  await traffic.served();
  await traffic.expectEachCountedOnce();
  return resetsOf([...stopped, ...traffic.replicas]);
}

test('moving by replication and FAILOVER needs no rebuild', async () => {
  const old = await servers.start();
  const deployment = await deploy(urlOf(old));
  const traffic = await Traffic.on(deployment);
  const next = await servers.startReplicaOf(old);
  await traffic.during(async () => {
    await until(() => old.admin.call('FAILOVER', 'TO', '127.0.0.1', next.store.port));
    await promoted(next);
  });
  expect(await rollTo(next, deployment, traffic)).toEqual([]);
});

test('moving to an empty server, once the old one is stopped, rebuilds each partition once', async () => {
  const [old, next] = [await servers.start(), await servers.start()];
  const deployment = await deploy(urlOf(old));
  const traffic = await Traffic.on(deployment);
  await traffic.during(() => old.store.kill());
  expect(await rollTo(next, deployment, traffic)).toHaveLength(16);
});

test('replicas on two live servers reset each other, but lose nothing', async () => {
  const [old, next] = [await servers.start(), await servers.start()];
  const deployment = await deploy(urlOf(old));
  const traffic = await Traffic.on(deployment);
  const { dataDir, stop } = traffic.replicas[1];
  await stop();
  traffic.replicas[1] = await deployment.start({ dataDir, env: { REDIS_URL: urlOf(next) } });
  await traffic.during(() => until(() => expect(resetsOf(traffic.replicas).length).toBeGreaterThan(48)));
  await old.store.kill();
  await rollTo(next, deployment, traffic);
});

test('an older MySQL wins over Redis, and journals are replayed on top of it', async () => {
  const redis = await servers.start();
  const deployment = await deploy(urlOf(redis));
  const first = await deployment.start();
  const program = await first.api.createProgram({
    clock: '2026-04-01T12:00:00Z',
    rewards: { cycle: [10, 20], outageMultiplier: 1 },
  });
  await program.checkInAll(['ann', 'bo', 'cy']);
  await program.setClock('2026-04-02');
  await journalsEmptied(first);
  const tables = (await deployment.query('SHOW TABLES')).flatMap((row) => Object.values(row));
  for (const table of tables) await deployment.query(`CREATE TABLE \`old_${table}\` AS SELECT * FROM \`${table}\``);

  await program.user('ann').checkIn();
  await program.user('cy').request('points', { amount: -4, reason: 'shop' });
  await journalsEmptied(first);
  await redis.store.kill();
  expect((await program.user('bo').checkIn()).status).toBe(202);
  await first.stop();
  await redis.store.start();
  for (const table of tables) {
    await deployment.query(`DELETE FROM \`${table}\``);
    await deployment.query(`INSERT INTO \`${table}\` SELECT * FROM \`old_${table}\``);
  }

  const second = await deployment.start({ dataDir: first.dataDir });
  await journalsEmptied(second);
  for (const [userId, points] of Object.entries({ ann: 10, bo: 30, cy: 10 })) {
    const user = second.api.program(program.id).user(userId);
    expect([userId, (await freshly(user)).points, await user.ledgerSum()]).toEqual([userId, points, points]);
  }
});
