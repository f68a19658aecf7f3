import { useService } from '../support/deployment';

const service = useService();
const sandbox = (settings = {}) => service.api.createProgram({ clock: '2026-01-01T00:00:00Z', ...settings });
const codeOf = async (answer) => (await answer).body.code ?? (await answer).status;

test('freezes cross a month end, and show although the month was archived before they were settled', async () => {
  const program = await sandbox({ rewards: { cycle: [25] } });
  const ann = program.user('ann');
  await program.checkInDaily(['ann'], '2026-01-29', '2026-01-30');
  expect([await codeOf(ann.request('freezes')), await codeOf(ann.request('freezes', { free: true }))]).toEqual([
    201, 201,
  ]);
  expect(await codeOf(ann.request('freezes'))).toBe('freeze_limit');
  await program.setClock('2026-02-02');
  await program.runJob('archive');
  expect((await ann.checkIn()).body.member).toMatchObject({ streak: { current: 3 }, freezes: 0, points: 55 });
  expect((await ann.states('2026-01')).slice(-3)).toEqual(['checked', 'checked', 'frozen']);
  expect((await ann.states('2026-02')).slice(0, 3)).toEqual(['frozen', 'checked', 'open']);
});

test('a freeze bought after the day has ended does not act backwards', async () => {
  const program = await sandbox();
  await program.checkInDaily(['ann'], '2026-01-01', '2026-01-02');
  await program.setClock('2026-01-04');
  expect((await program.user('ann').request('freezes', { free: true })).body.member).toMatchObject({
    freezes: 1,
    streak: { current: 0 },
  });
});

test('a make-up reaches a month in the history table, and the joined run earns its bonuses', async () => {
  const rewards = {
    cycle: [1],
    milestones: [{ streak: 5, points: 50 }],
    monthly: [{ days: 3, points: 7, item: 'pin' }],
  };
  const program = await sandbox({ rewards });
  const ann = program.user('ann');
  await program.checkInDaily(['ann'], '2026-01-29', '2026-01-30');
  await program.checkInDaily(['ann'], '2026-02-01', '2026-02-02');
  await program.setClock('2027-06-01');
  expect(await program.runJob('archive')).toMatchObject({ through: '2027-05' });

  expect(await codeOf(ann.request('make-ups', { day: '2026-01-31' }))).toBe('too_late');
  expect((await ann.request('make-ups', { day: '2026-01-31', free: true })).body).toMatchObject({
    entry: { kind: 'make_up', points: 0, day: '2026-01-31', payWith: 'free' },
    member: { streak: { current: 0, longest: 5 }, points: 61 },
  });
  await program.runJob('archive');
  expect((await ann.states('2026-01')).slice(-3)).toEqual(['checked', 'checked', 'made_up']);
  expect(await ann.ledgerSum()).toBe(61);
});

test('make-ups are refused in order, and every way of paying counts towards the month', async () => {
  const program = await sandbox({ startsOn: '2026-01-02', makeUp: { maxPerMonth: 2 } });
  const ann = program.user('ann');
  const makeUp = (day, payWith?) => codeOf(ann.request('make-ups', { day: `2026-01-${day}`, payWith }));
  await program.setClock('2026-01-31');
  expect([await makeUp('01'), await makeUp(31), await makeUp(23), await makeUp(24), await makeUp(24, 'card')]).toEqual([
    ...['program_closed', 'day_not_missed', 'too_late', 'insufficient_points', 'no_card'],
  ]);
  await ann.request('make-up-cards', { count: 2 });
  expect([await makeUp(24, 'card'), await makeUp(25, 'external'), await makeUp(26, 'card')]).toEqual([
    201,
    201,
    'make_up_limit',
  ]);
  await program.setClock('2026-02-01');
  expect(await makeUp(26, 'card')).toBe(201);
  expect(await ann.get()).toMatchObject({ makeUpCards: 0, totalDays: 3, points: 0 });
});

test('an excuse restores a streak, its bonus comes with the next check-in, and it can be taken back', async () => {
  const program = await sandbox({ rewards: { cycle: [1], milestones: [{ streak: 4, points: 50 }] } });
  const ann = program.user('ann');
  await program.checkInDaily(['ann'], '2026-01-28', '2026-01-29');
  await program.checkInDaily(['ann'], '2026-02-02', '2026-02-03');
  await program.runJob('archive');
  const { entry, member } = (await ann.request('excuses', { from: '2026-01-30', to: '2026-02-01', reason: 'ill' }))
    .body;
  expect(member).toMatchObject({ streak: { current: 4 }, points: 4 });
  expect((await ann.states('2026-01')).slice(-3)).toEqual(['checked', 'excused', 'excused']);
  expect(await program.checkInDaily(['ann'], '2026-02-04', '2026-02-04')).toEqual([51]);

  const withdraw = (id) => codeOf(ann.send('DELETE', `/excuses/${id}`));
  expect([await withdraw(entry.id), await withdraw(entry.id), await withdraw('other')]).toEqual([
    204,
    204,
    'excuse_not_found',
  ]);
  expect(await ann.get()).toMatchObject({ streak: { current: 3, longest: 3 }, points: 55 });
  expect(await program.checkInDaily(['ann'], '2026-02-05', '2026-02-05')).toEqual([1]);
});

test('an excuse pauses a streak for years', async () => {
  const program = await sandbox();
  const ann = program.user('ann');
  await ann.checkIn();
  const { member } = (await ann.request('excuses', { from: '2026-01-02', to: '2029-12-30', reason: 'away' })).body;
  expect(member.streak.expiresAt).toBe('2030-01-01T00:00:00.000Z');
  expect(await ann.get('/check-ins/2027-05-05')).toEqual({ day: '2027-05-05', state: 'open', willBeExcused: true });
  await program.setClock('2029-12-31');
  await program.runJob('archive');
  expect((await ann.checkIn()).body.member.streak.current).toBe(2);
  expect((await ann.get('/check-ins/2027-05-05')).state).toBe('excused');
});

test('an undo keeps bonuses, items and an earned freeze, and none is given again', async () => {
  const rewards = { cycle: [1, { points: 5, item: 'box' }], monthly: [{ days: 2, points: 30 }] };
  const program = await sandbox({ rewards, freezes: { max: 5, earnEvery: 2 } });
  const ann = program.user('ann');
  await program.checkInDaily(['ann'], '2026-01-01', '2026-01-02');
  expect(await codeOf(ann.send('DELETE', '/check-ins/2026-01-01'))).toBe('not_today');
  for (let round = 0; round < 2; round++) {
    expect(await codeOf(ann.send('DELETE', '/check-ins/2026-01-02'))).toBe(204);
    expect((await ann.checkIn()).body).toMatchObject({ reward: { points: 5 }, member: { points: 36, freezes: 1 } });
  }
  const ledger = await ann.ledger();
  expect(ledger.map(({ kind, points, item }) => [kind, points, item].join(' ').trim())).toEqual([
    ...['daily 5', 'undo -5', 'daily 5', 'undo -5', 'monthly 30', 'daily 5 box', 'daily 1'],
  ]);
  expect(new Set(ledger.map(({ id }) => id)).size).toBe(7);
  await ann.request('points', { amount: -32, reason: 'shop' });
  expect(await codeOf(ann.send('DELETE', '/check-ins/2026-01-02'))).toBe('insufficient_points');
});

test('an undone reward keeps its place and id in the ledger, and a random one is the same again', async () => {
  const ann = (await sandbox({ rewards: { cycle: [{ min: 1, max: 1e9 }] } })).user('ann');
  const { points } = (await ann.checkIn()).body.reward;
  const [daily] = await ann.ledger();
  await ann.send('DELETE', '/check-ins/2026-01-01');
  expect(await ann.get()).toMatchObject({ firstDay: null, totalDays: 0, points: 0 });
  expect(await ann.ledger()).toEqual([expect.objectContaining({ kind: 'undo', points: -points, by: 'admin' }), daily]);
  expect((await ann.checkIn()).body.reward.points).toBe(points);
});

test('one move a week excuses the days that it skips, and the ledger shows each move', async () => {
  const program = await sandbox({ timeZone: 'Pacific/Honolulu' });
  const ann = program.user('ann');
  const move = async (timeZone) => (await ann.send('PUT', '/time-zone', { timeZone })).body;
  await program.checkInDaily(['ann'], '2026-01-10', '2026-01-10');
  await program.setClock('2026-01-11');
  expect(await move('Pacific/Auckland')).toMatchObject({ today: '2026-01-12', streak: { current: 1 } });
  await move('Pacific/Honolulu');
  await program.setClock('2026-01-12');
  expect(await move('Pacific/Auckland')).toMatchObject({ today: '2026-01-13', streak: { current: 0 } });
  expect((await ann.states('2026-01')).slice(9, 13)).toEqual(['checked', 'excused', 'missed', 'open']);
  expect((await ann.ledger()).filter(({ from }) => from)).toMatchObject([
    { kind: 'zone_move', from: '2026-01-11', timeZone: 'Pacific/Auckland', by: 'admin' },
  ]);
});
