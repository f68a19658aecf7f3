import { useService } from '../support/deployment';

const service = useService();
const change = async (user, amount) => (await user.request('points', { amount, reason: 'shop' })).body.entry;
const refund = (user, { id }, body = {}, key?) =>
  user.request(`ledger/${id}/refunds`, { reason: 'cancelled', ...body }, key);

async function memberWith(points) {
  const ann = (await service.api.createProgram({ clock: '2027-03-01T12:00:00Z' })).user('ann');
  return { ann, grant: await change(ann, points) };
}

test('racing refunds on two replicas add up to the spend at most', async () => {
  const { ann } = await memberWith(100);
  const order = await change(ann, -70);
  const { api } = await service.deployment.start();
  const users = [ann, api.program(ann.program.id).user('ann')];
  const answers = await Promise.all(Array.from({ length: 10 }, (_, i) => refund(users[i % 2], order, { amount: 30 })));
  expect(answers.map(({ body }) => body.code ?? body.entry.of).sort()).toEqual(
    [order.id, order.id, ...Array(8).fill('refund_exceeds_entry')].sort(),
  );
  expect((await refund(ann, order)).body).toMatchObject({
    entry: { kind: 'refund', points: 10 },
    member: { points: 100 },
  });
  expect((await refund(ann, order)).body.code).toBe('refund_exceeds_entry');
});

test('a repeat gives the first answer, and its key serves no other entry', async () => {
  const { ann, grant } = await memberWith(100);
  const order = await change(ann, -70);
  const first = await refund(ann, order, { note: 'ticket 7' }, 'once');
  expect(first.body.entry.note).toBe('ticket 7');
  expect(await refund(ann, order, { note: 'ticket 7' }, 'once')).toMatchObject({ status: 201, body: first.body });
  expect((await refund(ann, grant, { note: 'ticket 7' }, 'once')).status).toBe(422);
});

test('a revoke takes what is left of a grant, and never overdraws', async () => {
  const { ann, grant } = await memberWith(100);
  await change(ann, -70);
  expect((await refund(ann, grant, { amount: 31 })).body.code).toBe('insufficient_points');
  expect((await refund(ann, grant)).body.entry).toMatchObject({ kind: 'revoke', points: -30, of: grant.id });
  expect((await refund(ann, grant)).body.code).toBe('insufficient_points');
  await change(ann, 500);
  expect((await refund(ann, grant)).body.member.points).toBe(430);
});

test('only a member’s own grants and spends can be refunded, and only with a server key', async () => {
  const { ann, grant } = await memberWith(100);
  await ann.checkIn();
  await ann.request('freezes');
  await refund(ann, grant, { amount: 1 });
  for (const entry of (await ann.ledger()).filter(({ kind }) => kind !== 'grant')) {
    expect((await refund(ann, entry)).body.code).toBe('not_refundable');
  }
  expect((await refund(ann.program.user('bob'), grant)).body.code).toBe('entry_not_found');
  expect((await refund(ann, grant, { amount: -1 })).status).toBe(400);
  const { token } = (await ann.send('POST', '/tokens', {})).body;
  expect((await refund(service.api.as(token).program(ann.program.id).user('ann'), grant)).status).toBe(403);
});
