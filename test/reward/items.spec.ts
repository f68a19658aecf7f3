import { useService } from '../support/deployment';

const service = useService();
const WEEK = [1, 1, 1, 1, 1, 1, { points: 10, item: 'coupon' }];
const itemsOf = async (user) => (await user.ledger()).flatMap(({ item }) => item ?? []);

/** Ann, after checking in on these days of March 2027. */
async function annAfter(days: number[], rewards: object = { cycle: WEEK }) {
  const program = await service.api.createProgram({ clock: '2027-03-01T00:00:00Z', rewards });
  for (const day of days.map((date) => `2027-03-${String(date).padStart(2, '0')}`)) {
    await program.checkInDaily(['ann'], day, day);
  }
  return program.user('ann');
}

test.each([
  ['a make-up', (ann) => ann.request('make-ups', { day: '2027-03-04', payWith: 'external' })],
  ['a late check-in', (ann) => ann.checkIn({ at: '2027-03-04T09:00:00Z' })],
  ['an excuse', (ann) => ann.request('excuses', { from: '2027-03-04', to: '2027-03-04', reason: 'ill' })],
])('%s that joins two streaks past the seventh day brings its item, once', async (_, join) => {
  const ann = await annAfter([1, 2, 3, 5, 6, 7, 8]);
  await join(ann);
  expect(await itemsOf(ann)).toEqual(['coupon']);
  await ann.program.checkInDaily(['ann'], '2027-03-09', '2027-03-13');
  expect(await itemsOf(ann)).toEqual(['coupon']);
});

test('a late check-in on a frozen day does not give the item again', async () => {
  const ann = await annAfter([1, 2, 3, 4, 5, 6]);
  await ann.request('freezes', { free: true });
  await ann.program.checkInDaily(['ann'], '2027-03-08', '2027-03-08');
  expect((await ann.checkIn({ at: '2027-03-07T09:00:00Z' })).body.reward.parts).toEqual([
    { kind: 'daily', points: 10 },
  ]);
  expect(await itemsOf(ann)).toEqual(['coupon']);
});

test('an item that both joined streaks had stands for the next, and the strip does not promise it', async () => {
  const ann = await annAfter([1, 2, 4, 5], { cycle: [1, { points: 1, item: 'pin' }, 1, 1, 1] });
  await ann.request('make-ups', { day: '2027-03-03', free: true });
  await ann.program.setClock('2027-03-06');
  expect((await ann.get('/cycle')).items[1]).toEqual({ position: 2, day: '2027-03-07', state: 'ahead', points: 1 });
  await ann.program.checkInDaily(['ann'], '2027-03-06', '2027-03-11');
  expect(await itemsOf(ann)).toHaveLength(2);
  await ann.program.checkInDaily(['ann'], '2027-03-12', '2027-03-12');
  expect(await itemsOf(ann)).toHaveLength(3);
});

test('making up a day that was undone does not give its item again', async () => {
  const ann = await annAfter([1, 2, 3, 4, 5, 6, 7]);
  await ann.send('DELETE', '/check-ins/2027-03-07');
  await ann.program.setClock('2027-03-08');
  await ann.request('make-ups', { day: '2027-03-07', free: true });
  expect(await itemsOf(ann)).toEqual(['coupon']);
});

test('a repeat tells all that its day gave, also for an earlier day', async () => {
  const milestones = [{ streak: 1, points: 20, item: 'badge' }];
  const ann = await annAfter([], { cycle: [{ points: 5, item: 'gift' }], milestones });
  const { reward } = (await ann.checkIn()).body;
  expect(reward.parts.map(({ item }) => item)).toEqual(['gift', 'badge']);
  expect(await ann.checkIn()).toMatchObject({ status: 200, body: { reward } });
  await ann.program.checkInDaily(['ann'], '2027-03-02', '2027-03-02');
  expect(await ann.checkIn({ at: '2027-03-01T09:00:00Z' })).toMatchObject({ status: 200, body: { reward } });
});
