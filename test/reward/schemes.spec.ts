import { MemberStore } from '@daymark/member-store';
import { until } from '../support/api';
import { useService } from '../support/deployment';

const service = useService();
const sandbox = (settings) => service.api.createProgram({ clock: '2027-02-01T00:00:00Z', ...settings });
const PHONE_DRAW = {
  oneOf: [
    { weight: 1e6, points: 0, item: 'phone' },
    { weight: 1, points: 2 },
  ],
};

test('a stock is exact on two replicas, and once it is gone check-ins leave MySQL alone', async () => {
  const program = await sandbox({ rewards: { cycle: [PHONE_DRAW] }, items: { phone: { name: 'A phone', stock: 7 } } });
  const other = (await service.deployment.start()).api.program(program.id);
  const users = (prefix, count = 20) => Array.from({ length: count }, (_, i) => prefix + i);
  const answers = (await Promise.all([program.checkInAll(users('a')), other.checkInAll(users('b'))])).flat();
  expect(answers.map(({ reward }) => reward.parts[0].item ?? reward.points).sort()).toEqual([
    ...Array(33).fill(2),
    ...Array(7).fill('phone'),
  ]);
  expect((await program.get('/items')).items).toEqual([{ code: 'phone', name: 'A phone', stock: 7, given: 7 }]);

  await until(async () =>
    expect((await program.user('c').get('/cycle')).items[0].oneOf).toEqual([{ weight: 1, points: 2 }]),
  );
  const transactions = jest.spyOn(service.app.get(MemberStore), 'transact');
  await program.checkInAll(users('c'));
  expect(transactions).not.toHaveBeenCalled();
  transactions.mockRestore();

  await service.api.ok('PATCH', program.path, { items: { phone: { stock: 8 } } });
  await program.checkInAll(users('d', 3));
  expect((await program.get('/items')).items).toEqual([{ code: 'phone', name: 'A phone', stock: 8, given: 8 }]);
});

test('a draw follows its weights, and an undo cannot roll it again', async () => {
  const program = await sandbox({
    rewards: { cycle: [{ oneOf: [1, 3].map((weight) => ({ weight, points: weight })) }] },
  });
  const users = Array.from({ length: 2000 }, (_, i) => `u${i}`);
  const first = (await program.checkInAll(users)).map(({ reward }) => reward.points);
  // Six standard deviations.
  expect(Math.abs(first.filter((points) => points === 1).length - 500)).toBeLessThan(117);
  for (const userId of users.slice(0, 12)) await program.user(userId).send('DELETE', '/check-ins/2027-02-01');
  expect((await program.checkInAll(users.slice(0, 12))).map(({ reward }) => reward.points)).toEqual(first.slice(0, 12));
});

test('a week that began in an archived month is counted from the record', async () => {
  const program = await sandbox({
    rewards: { cycleBy: 'week', cycle: [1, 2, 3, 4, 5], weekly: [{ days: 4, points: 100 }] },
  });
  await program.checkInDaily(['ann'], '2027-03-29', '2027-03-30');
  await program.checkInDaily(['ann'], '2027-04-01', '2027-04-01');
  await program.setClock('2027-04-03');
  await program.runJob('archive');
  const transactions = jest.spyOn(service.app.get(MemberStore), 'transact');
  expect(await program.checkInDaily(['ann'], '2027-04-03', '2027-04-05')).toEqual([104, 5, 1]);
  expect(transactions).not.toHaveBeenCalled();
  transactions.mockRestore();
});

test('the strip has boosts and the token’s multiplier ahead, and what was paid behind', async () => {
  const boosts = [{ name: 'weekend', weekdays: ['sat', 'sun'], multiplier: 1.5 }];
  const program = await sandbox({
    rewards: { cycle: [{ points: 3, item: 'pin' }, 10, 5, { min: 1, max: 3 }, 1], boosts },
  });
  await program.checkInDaily(['ann'], '2027-02-25', '2027-02-26');
  await program.setClock('2027-02-27');
  const { token } = (await program.user('ann').send('POST', '/tokens', { multiplier: 1.15 })).body;
  const ann = service.api.as(token).program(program.id).user('ann');
  const boost = { name: 'weekend', multiplier: 1.5 };
  expect((await ann.get('/cycle')).items).toEqual([
    { position: 1, state: 'done', day: '2027-02-25', points: 3, item: 'pin', paid: 3, given: { item: 'pin' } },
    { position: 2, state: 'done', day: '2027-02-26', points: 11, paid: 10 },
    { position: 3, state: 'today', day: '2027-02-27', points: 8, boost },
    { position: 4, state: 'ahead', day: '2027-02-28', min: 1, max: 5, boost },
    { position: 5, state: 'ahead', day: '2027-03-01', points: 1 },
  ]);
  await ann.checkIn();
  expect((await ann.get('/ledger?limit=1')).items).toMatchObject([{ points: 8, multiplier: 1.725 }]);

  const [fourth] = await program.checkInDaily(['ann'], '2027-02-28', '2027-03-01');
  await program.setClock('2027-03-01T13:00:00Z');
  await program.runJob('archive');
  expect((await program.user('ann').get('/cycle')).items.map(({ paid }) => paid)).toEqual([3, 10, 8, fourth, 1]);
});

test('the bonuses ahead are those that will still pay', async () => {
  const milestones = [
    { streak: 2, points: 1 },
    { streak: 2, repeat: 'every', points: 2 },
    { total: 9, item: 'badge' },
  ];
  const program = await sandbox({
    rewards: {
      milestones,
      weekly: [{ days: 3, points: 4 }],
      monthly: [
        { days: 30, points: 5 },
        { days: 'all', freezes: 1 },
      ],
    },
  });
  await program.checkInDaily(['ann'], '2027-02-01', '2027-02-03');
  await program.user('ann').send('DELETE', '/check-ins/2027-02-03');
  expect((await program.user('ann').get('/bonuses')).items).toEqual([
    { kind: 'milestone', by: 'streak', target: 4, progress: 2, points: 2 },
    { kind: 'milestone', by: 'total', target: 9, progress: 2, points: 0, item: 'badge' },
    { kind: 'monthly', by: 'month', target: 28, progress: 2, until: '2027-02-28', points: 0, freezes: 1 },
  ]);
});

test('the preview shows a draw’s choices and a boost on its own days', async () => {
  const rewards = {
    cycle: [PHONE_DRAW],
    newcomer: [50],
    boosts: [{ name: 'sale', from: '2027-11-11', multiplier: 3 }],
  };
  const { days } = await service.api.ok('POST', '/v1/previews?from=2027-11-10', {
    timeZone: 'UTC',
    rewards,
    items: { phone: { stock: 1 } },
  });
  expect(days.slice(0, 3).map(({ parts: [{ min, max, oneOf }] }) => [min, max, oneOf?.length])).toEqual([
    [50, 50, undefined],
    [0, 6, 2],
    [0, 6, 2],
  ]);
});

const WEEKLY = { streakBy: { period: 'week', days: 3 } };
test.each([
  [{ ...WEEKLY, rewards: { cycleBy: 'streak' } }, 'rewards.cycleBy'],
  [{ ...WEEKLY, restDays: ['sun'] }, 'restDays'],
  [{ ...WEEKLY, rewards: { cycle: Array(8).fill(1) } }, 'rewards.cycle'],
  [{ streakBy: { period: 'week', days: 8 } }, 'streakBy.days'],
  [{ streakBy: { days: 2 } }, 'streakBy.days'],
  [{ rewards: { milestones: [{ streak: 2, total: 2, points: 1 }] } }, 'rewards.milestones[0].streak'],
  [{ rewards: { milestones: [{ total: 2, repeat: 'each_streak', points: 1 }] } }, 'rewards.milestones[0].repeat'],
  [
    { rewards: { boosts: [{ name: 'x', from: '2027-02-02', to: '2027-02-01', multiplier: 2 }] } },
    'rewards.boosts[0].to',
  ],
  [{ rewards: { cycle: [{ oneOf: [] }] } }, 'rewards.cycle[0].oneOf'],
  [{ items: { pin: { imageUrl: 'javascript:alert(1)' } } }, 'items.pin.imageUrl'],
])('%j is refused', async (settings, field) => {
  const { status, body } = await service.api.send('PUT', '/v1/programs/bad', { timeZone: 'UTC', ...settings });
  expect([status, body.errors.map((error) => error.field)]).toEqual([400, [field]]);
});
