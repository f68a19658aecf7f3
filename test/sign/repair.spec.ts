import { useService } from '../support/deployment';

const service = useService();

/** Ann has checked in from 24 to 27 February, and on 2 March. */
async function afterGap(makeUp = {}) {
  const program = await service.api.createProgram({ clock: '2027-02-01T00:00:00Z', rewards: { cycle: [10] }, makeUp });
  await program.checkInDaily(['ann'], '2027-02-24', '2027-02-27');
  await program.checkInDaily(['ann'], '2027-03-02', '2027-03-02');
  await program.runJob('archive');
  return program.user('ann');
}

test('a repair is quoted across an archived month, and paid once as one entry', async () => {
  const ann = await afterGap();
  expect(await ann.get('/repair')).toEqual({ days: ['2027-02-28', '2027-03-01'], price: 20, streak: 7 });
  const first = await ann.request('repairs', { price: 20 }, 'once');
  expect(first.body).toMatchObject({
    entry: { kind: 'make_up', points: -20, from: '2027-02-28', to: '2027-03-01', count: 2 },
    member: { points: 30, makeUpsLeft: 1, streak: { current: 7 } },
  });
  expect((await ann.request('repairs', { price: 20 }, 'once')).body).toEqual(first.body);
  expect((await ann.send('GET', '/repair')).body.code).toBe('nothing_to_repair');
});

test.each([
  [{ maxPerMonth: 1 }, 'make_up_limit', 'make_up_limit'],
  [{ windowDays: 1 }, 'too_late', 'too_late'],
  [{ price: 26 }, undefined, 'insufficient_points'],
])('with %j, no day is made up', async (makeUp, quoted, refused) => {
  const ann = await afterGap(makeUp);
  expect((await ann.send('GET', '/repair')).body.code).toBe(quoted);
  expect((await ann.request('repairs')).body.code).toBe(refused);
  expect(await ann.get()).toMatchObject({ points: 50, totalDays: 5 });
});

test('nothing is bought at another price than was shown', async () => {
  const ann = await afterGap();
  const purchases = [
    ['make-ups', { day: '2027-03-01', price: 9 }],
    ['repairs', { price: 10 }],
    ['freezes', { price: 0 }],
  ];
  for (const [route, body] of purchases) expect((await ann.request(route, body)).body.code).toBe('price_changed');
  expect((await ann.get()).points).toBe(50);
});
