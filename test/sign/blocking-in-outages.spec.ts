import { Unavailable } from '@daymark/common';
import { MemberStore } from '@daymark/member-store';
import { Replayer } from '../../libs/sign/src/journal/replayer';
import { users } from '../support/damage';
import { freshly, journalsEmptied, useOwnRedis } from '../support/own-stores';

const own = useOwnRedis();
const block = (user) => user.send('PUT', '/block', { reason: 'A script' });

async function start() {
  const replica = await own.deployment.start();
  const program = await replica.api.createProgram({ clock: '2026-04-01T12:00:00Z' });
  const totalsOf = (ids) => Promise.all(ids.map(async (id) => (await freshly(program.user(id))).totalDays));
  /** Brings Redis back, and lets the journal be replayed only after `first`. */
  async function recover(first) {
    const replay = jest.spyOn(replica.app.get(Replayer), 'replay').mockRejectedValue(new Unavailable('held'));
    await own.redis.start();
    await freshly(program.user('anyone'));
    await first();
    replay.mockRestore();
    await journalsEmptied(replica);
  }
  return { program, store: replica.app.get(MemberStore), totalsOf, recover };
}

test('while Redis is away, one query refuses the blocked, and what is queued counts despite a later block', async () => {
  const { program, store, totalsOf, recover } = await start();
  await block(program.user('bot'));
  await own.redis.kill();
  expect(await program.user('bot').checkIn()).toMatchObject({ status: 403, body: { code: 'member_blocked' } });
  const lookUp = jest.spyOn(store, 'lookUp');
  const answers = await program.checkInAll(['bot', 'ann', ...users(100)]);
  expect(answers.map(({ status, code }) => code ?? status)).toEqual(['member_blocked', ...Array(101).fill('queued')]);
  expect(lookUp).toHaveBeenCalledTimes(1);

  await recover(() => block(program.user('ann')));
  expect(await totalsOf(['bot', 'ann', 'user-0'])).toEqual([0, 1, 1]);
  expect(await program.get('/leaderboards/total/users/ann')).toEqual({ rank: null, value: 0 });
  expect((await program.runJob('verify')).findings).toEqual([]);
});

test('when neither store tells, a queued check-in counts unless its member was blocked at the time', async () => {
  const { program, store, totalsOf, recover } = await start();
  const ids = ['still', 'pardoned', 'again', 'later', 'formerly'];
  const [still, pardoned, again, later, formerly] = ids.map((id) => program.user(id));
  const unblock = (user) => user.send('DELETE', '/block');
  await Promise.all([still, pardoned, again, formerly].map(block));
  await unblock(formerly);
  await own.redis.kill();
  let answerAtLast;
  const lookUp = jest.spyOn(store, 'lookUp').mockReturnValue(new Promise((resolve) => (answerAtLast = resolve)));
  expect((await program.checkInAll(ids)).map(({ status }) => status)).toEqual(Array(5).fill('queued'));
  lookUp.mockRestore();
  answerAtLast([]);

  await program.setClock('2026-04-01T12:01:00Z');
  await recover(async () => {
    await Promise.all([pardoned, again].map(unblock));
    await Promise.all([again, later].map(block));
  });
  expect(await totalsOf(ids)).toEqual([0, 0, 0, 1, 1]);
});
