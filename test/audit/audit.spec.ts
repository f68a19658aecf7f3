import { AuditLog } from '@daymark/audit';
import { until } from '../support/api';
import { TestClock, useService } from '../support/deployment';

const clock = new TestClock('2027-03-10T12:00:00Z');
const service = useService({ clock, env: { DAYMARK_WEBHOOK_PRIVATE_NETWORKS: '127.0.0.1' } });
const recordsOf = async ({ id }) => (await service.api.ok('GET', `/v1/audit?program=${id}`)).items;

test("an erasure is on record, and takes the member's id out of the log", async () => {
  const program = await service.api.createProgram();
  for (const userId of ['李雷', 'stays']) await program.user(userId).get('/export');
  const exported = { at: expect.any(String), by: 'admin', action: 'member.exported', program: program.id };
  expect((await recordsOf(program))[1]).toEqual({ ...exported, userId: '李雷' });

  await program.user('李雷').send('DELETE', '');
  expect((await recordsOf(program)).slice(0, 3)).toEqual([
    { ...exported, action: 'member.erased' },
    { ...exported, userId: 'stays' },
    exported,
  ]);
});

test('each change is on record, with no secret, and no refusal or dry run is', async () => {
  const { api } = service;
  const program = await api.createProgram();
  const key = await api.ok('POST', '/v1/keys', { name: 'ops', access: 'manage' });
  const ops = (method, path, body?) => api.as(key.key).send(method, program.path + path, body);
  await ops('PATCH', '', { makeUp: { price: 30 }, rewards: { cycle: [1, 5] } });
  await ops('PATCH', '?dryRun', { lateDays: 1 });
  await ops('PATCH', '', { lateDays: -1 });
  const url = `${api.url}/hooks/hush?token=hush`;
  const { body: webhook } = await ops('POST', '/webhooks', { url });
  await ops('PUT', `/webhooks/${webhook.id}`, { url, types: ['check_in'] });
  for (let twice = 0; twice < 2; twice++) await ops('DELETE', `/webhooks/${webhook.id}`);
  const { body: job } = await ops('POST', '/jobs', { kind: 'verify' });
  await ops('POST', '/imports', 'user,date\nann,2027-03-01\n');
  await ops('GET', '/export?contents=balances');
  await api.send('POST', '/v1/keys', { name: 'ops' });
  for (let twice = 0; twice < 2; twice++) await api.send('DELETE', `/v1/keys/${key.id}`);
  await api.ok('DELETE', `${program.path}?confirm=${program.id}`);

  const first = await api.ok('GET', '/v1/audit?limit=6');
  const second = await api.ok('GET', `/v1/audit?limit=5&cursor=${first.next}`);
  const records = [...first.items, ...second.items].reverse();
  expect(records).toMatchObject([
    { at: '2027-03-10T12:00:00.000Z', action: 'program.created', by: 'admin', program: program.id },
    { action: 'key.created', by: 'admin', keyId: key.id, name: 'ops', access: 'manage' },
    { action: 'settings.changed', by: 'ops', revision: 2, changed: ['rewards.cycle', 'makeUp.price'] },
    { action: 'webhook.created', by: 'ops', webhookId: webhook.id, origin: api.url },
    { action: 'webhook.changed', types: ['check_in'] },
    { action: 'webhook.removed' },
    { action: 'job.started', jobId: job.id, kind: 'verify' },
    { action: 'import.started', dryRun: false },
    { action: 'export.started', contents: 'balances' },
    { action: 'key.revoked', name: 'ops' },
    { action: 'program.removed' },
  ]);
  expect(JSON.stringify(records)).not.toMatch(/dmk_|whsec_|hush|digest/);
  expect(await recordsOf(program)).toHaveLength(9);
});

test('a block is on record once, and its reason goes with the member', async () => {
  const program = await service.api.createProgram();
  for (let twice = 0; twice < 2; twice++) await program.user('ann').send('PUT', '/block', { reason: 'Ann is a bot' });
  expect(await recordsOf(program)).toMatchObject([
    { action: 'member.blocked', userId: 'ann', reason: 'Ann is a bot' },
    { action: 'program.created' },
  ]);
  await program.user('ann').send('DELETE', '');
  expect(JSON.stringify(await recordsOf(program))).not.toMatch(/ann/i);
});

test('a change whose record cannot be written does not happen', async () => {
  const program = await service.api.createProgram();
  await program.user('ann').checkIn();
  const record = jest.spyOn(service.app.get(AuditLog), 'record').mockRejectedValue(new Error('No room'));
  await service.api.send('PATCH', program.path, { lateDays: 1 });
  await service.api.send('POST', '/v1/keys', { name: 'unrecorded' });
  await program.user('ann').send('DELETE', '');
  expect(record).toHaveBeenCalledTimes(3);
  record.mockRestore();
  expect((await program.get('/revisions')).items).toHaveLength(1);
  expect((await service.api.ok('GET', '/v1/keys')).items).toEqual([]);
  expect((await program.user('ann').get()).totalDays).toBe(1);
});

test("a removed program's records stay, without its members' ids", async () => {
  const program = await service.api.createProgram();
  await program.user('ann').get('/export');
  await service.api.ok('DELETE', `${program.path}?confirm=${program.id}`);
  await until(async () =>
    expect((await recordsOf(program)).map(({ userId }) => userId)).toEqual([undefined, undefined, undefined]),
  );
});

test('records go after three years', async () => {
  const program = await service.api.createProgram({ clock: '2027-03-10T12:00:00Z' });
  clock.set('2027-03-12T12:00:00Z');
  await program.user('ann').get('/export');
  clock.set('2030-03-11T12:00:00Z');
  await service.app.get(AuditLog).purge();
  expect((await service.api.ok('GET', '/v1/audit')).items).toMatchObject([{ userId: 'ann' }]);
  expect(await service.deployment.value('SELECT COUNT(*) FROM audit_subject')).toBe(1);
});
