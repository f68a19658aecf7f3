import { backedUp, expectSound } from '../support/backed-up';
import { useOwnRedis } from '../support/own-stores';

const own = useOwnRedis();
const FREEZES = { freezes: { max: 2, price: 1 }, makeUp: { price: 1 } };

test('a month that is archived in the lost stretch keeps the state of each day', async () => {
  const { program, backUp, goBack } = await backedUp(own, FREEZES);
  const names = ['plain', 'frozen', 'frozen-late', 'made-up', 'undone', 'excused', 'unexcused'];
  const members = names.map((name) => program.user(name));
  const [, frozen, frozenLate, madeUp, undone, excused, unexcused] = members;
  const made = async (request) => expect((await request).status).toBeLessThan(300);
  const excuse = { from: '2026-04-28', to: '2026-04-28', reason: 'ill' };
  await program.checkInDaily(names, '2026-04-25', '2026-04-27');
  const { entry } = (await unexcused.request('excuses', excuse)).body;
  const restore = await backUp();

  await made(frozen.request('freezes'));
  await made(undone.send('DELETE', '/check-ins/2026-04-27'));
  await program.checkInDaily(['plain', 'frozen-late', 'undone'], '2026-04-28', '2026-04-28');
  await program.checkInDaily(names, '2026-04-29', '2026-04-29');
  await made(frozenLate.request('freezes'));
  await made(madeUp.request('make-ups', { day: '2026-04-28' }));
  await made(excused.request('excuses', excuse));
  await made(unexcused.send('DELETE', `/excuses/${entry.id}`));
  await program.setClock('2026-05-01T13:00:00Z');
  await program.runJob('archive');
  await program.checkInAll(names);
  await made(frozenLate.request('points', { amount: 1, reason: 'gift' }));
  await program.runJob('archive');

  const read = () => Promise.all(members.map(async (member) => [await member.states('2026-04'), await member.get()]));
  const before = await read();
  expect(before.map(([states]) => states.slice(26).join(' '))).toEqual([
    'checked checked checked missed',
    'checked frozen checked missed',
    'checked checked checked frozen',
    'checked made_up checked missed',
    'missed checked checked missed',
    'checked excused checked missed',
    'checked missed checked missed',
  ]);
  await goBack(restore);
  await expectSound(program);
  expect(await read()).toEqual(before);
  await program.runJob('rebuild');
  expect(await read()).toEqual(before);
});
