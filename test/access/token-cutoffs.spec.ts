import { Cutoffs } from '@daymark/access';
import { until } from '../support/api';
import { TestClock } from '../support/deployment';
import { useOwnRedis } from '../support/own-stores';

const own = useOwnRedis();
const CLOCK = '2026-05-01T12:00:00Z';

function userOn({ api }, program, userId = 'ann') {
  const member = api.program(program.id).user(userId);
  return {
    mint: async (body?) => (await api.ok('POST', `${member.path}/tokens`, body)).token,
    erase: () => api.ok('DELETE', member.path),
    statusWith: async (token) => (await api.as(token).send('GET', member.path)).status,
  };
}

test('each erasure ends the tokens before it and no others, while the clock stands still', async () => {
  const replica = await own.deployment.start();
  const program = await replica.api.createProgram({ clock: CLOCK });
  const [ann, bob] = [userOn(replica, program), userOn(replica, program, 'bob')];
  const [first, bobs] = [await ann.mint(), await bob.mint()];
  expect(await ann.statusWith(first)).toBe(200);
  await ann.erase();
  const second = await ann.mint();
  expect([await ann.statusWith(first), await ann.statusWith(second), await bob.statusWith(bobs)]).toEqual([
    401, 200, 200,
  ]);
  await Promise.all([ann.erase(), bob.erase(), ann.erase()]);
  expect([await ann.statusWith(second), await ann.statusWith(await ann.mint()), await bob.statusWith(bobs)]).toEqual([
    401, 200, 401,
  ]);
});

test('it holds on a replica whose clock differs, and after a restart with an empty Redis', async () => {
  const ahead = await own.deployment.start({ clock: new TestClock('2026-05-01T12:01:00Z') });
  const behind = await own.deployment.start({ clock: new TestClock(CLOCK) });
  const program = await ahead.api.createProgram();
  const old = await userOn(behind, program).mint();
  await userOn(ahead, program).erase();
  const fresh = await userOn(behind, program).mint();
  expect(await userOn(ahead, program).statusWith(fresh)).toBe(200);
  await userOn(behind, program, 'bob').erase();
  const bobs = await userOn(behind, program, 'bob').mint();
  await userOn(behind, program, 'bob').erase();
  await until(async () => expect(await userOn(ahead, program, 'bob').statusWith(bobs)).toBe(401));

  await Promise.all([ahead.stop(), behind.stop()]);
  await own.deployment.redis.flushall();
  const ann = userOn(await own.deployment.start({ clock: new TestClock(CLOCK) }), program);
  expect([await ann.statusWith(old), await ann.statusWith(fresh)]).toEqual([401, 200]);
});

test('a cutoff is kept until the longest token has expired, and then forgotten', async () => {
  const replica = await own.deployment.start();
  const program = await replica.api.createProgram({ clock: '2030-05-01T12:00:00Z' });
  const ann = userOn(replica, program);
  const token = await ann.mint({ ttlSeconds: 86_400 });
  await ann.erase();
  const keptAt = async (now) => {
    await program.setClock(now);
    await replica.app.get(Cutoffs).purge();
    const rows = await own.deployment.value(
      'SELECT COUNT(*) FROM token_cutoff JOIN program ON `key` = program_key WHERE id = ?',
      [program.id],
    );
    return [rows, await ann.statusWith(token)];
  };
  expect(await keptAt('2030-05-02T11:59:59Z')).toEqual([1, 401]);
  expect(await keptAt('2030-05-02T13:00:00Z')).toEqual([0, 401]);
  const next = await ann.mint();
  await ann.erase();
  expect(await ann.statusWith(next)).toBe(401);
});

test('a token is minted and judged from memory while MySQL does not answer', async () => {
  const replica = await own.deployment.start();
  const ann = userOn(replica, await replica.api.createProgram({ clock: CLOCK }));
  const old = await ann.mint();
  await ann.erase();
  const release = await own.deployment.holdLock('LOCK TABLES token_cutoff_head WRITE');
  expect([await ann.statusWith(old), await ann.statusWith(await ann.mint())]).toEqual([401, 200]);
  await release();
});
