import { BatchBody, CheckInBody } from '@daymark/sign';
import { ModulesContainer } from '@nestjs/core';
import { PointsBatchBody, PointsBody } from '../../libs/reward/src/reward.schemas';
import { MakeUpBody } from '../../libs/sign/src/amendment.schemas';
import { useService } from '../support/deployment';

const service = useService();
const CLOCK = '2026-05-01T12:00:00Z';
const PATH_VALUES = { program: 'daily', day: '2026-05-01', month: '2026-05', board: 'streak' };

async function operations() {
  const { paths } = await service.api.ok('GET', '/openapi.json');
  return Object.entries(paths).flatMap(([path, item]) =>
    Object.entries(item).map(([method, operation]) => ({
      ...operation,
      method: method.toUpperCase(),
      path: path.replace(/\{(\w+)\}/g, (_, name) => PATH_VALUES[name] ?? 'a'),
    })),
  );
}

describe('what a route does not know', () => {
  const refusedFields = ({ body }) => body.errors?.map(({ field }) => field);

  test('a query parameter is refused on every route that needs a credential', async () => {
    const guarded = (await operations()).filter((operation) => operation['x-permission'] !== 'public');
    expect(guarded.length).toBeGreaterThan(40);
    for (const { method, path } of guarded) {
      const answer = await service.api.send(method, `${path}?unheardOf=1`);
      expect([method, path, refusedFields(answer)]).toEqual([method, path, expect.arrayContaining(['unheardOf'])]);
    }
  });

  test('a body is refused on every write that takes none', async () => {
    const bodiless = (await operations()).filter(({ method, requestBody }) => method !== 'GET' && !requestBody);
    expect(bodiless.length).toBeGreaterThan(5);
    for (const { method, path } of bodiless) {
      const answer = await service.api.send(method, path, { unheardOf: 1 });
      expect([method, path, refusedFields(answer)]).toEqual([method, path, ['unheardOf']]);
    }
  });

  test('a refusal changes nothing, and an empty query or body is none', async () => {
    const ann = (await service.api.createProgram({ clock: CLOCK })).user('ann');
    expect((await ann.send('POST', '/check-ins?multiplier=2')).status).toBe(400);
    expect((await ann.send('POST', '/check-ins?')).status).toBe(201);
    expect((await ann.send('DELETE', '?dryRun=true')).status).toBe(400);
    expect((await ann.get('?timeZone=UTC')).totalDays).toBe(1);
    expect((await ann.send('DELETE', '', {})).status).toBe(204);
    expect((await service.api.send('GET', '/health/live?probe=1')).status).toBe(200);
  });
});

test('every JSON body has an example that its schema accepts', async () => {
  const controllers = [...service.app.get(ModulesContainer).values()].flatMap((module) => [
    ...module.controllers.keys(),
  ]);
  const parameters = controllers.flatMap(({ prototype }) =>
    Object.getOwnPropertyNames(prototype).flatMap(
      (name) => Reflect.getMetadata('design:paramtypes', prototype, name) ?? [],
    ),
  );
  const validatedByHandlers = [CheckInBody, BatchBody, PointsBody, PointsBatchBody, MakeUpBody];
  const types = new Map([...parameters, ...validatedByHandlers].map((type) => [type.name, type]));
  const { schemas } = (await service.api.ok('GET', '/openapi.json')).components;
  const bodies = (await operations()).flatMap(({ requestBody }) => requestBody?.content['application/json'] ?? []);
  expect(bodies.length).toBeGreaterThan(15);
  for (const { schema } of bodies) {
    const name = schema.$ref.split('/').at(-1);
    const { example } = schemas[name];
    expect([name, example, types.get(name).schema.safeParse(example).error]).toEqual([
      name,
      expect.any(Object),
      undefined,
    ]);
  }
});

test('a malformed item of a batch is refused by itself', async () => {
  const program = await service.api.createProgram({ clock: CLOCK });
  const items = [
    { userId: 'a' },
    { userId: '' },
    null,
    { userId: 'c', zone: 1 },
    { userId: 'a', at: 'now' },
    { userId: 7 },
  ];
  const refused = (field) => ({
    status: 'refused',
    code: 'invalid_request',
    detail: expect.stringMatching(`^${field}: `),
  });
  expect((await service.api.ok('POST', `${program.path}/check-ins`, { items })).items).toMatchObject([
    { status: 'checked_in', member: { userId: 'a' } },
    ...['userId', 'item', 'zone', 'at'].map(refused),
    { status: 'checked_in', member: { userId: '7' } },
  ]);
  expect((await program.user('c').get()).totalDays).toBe(0);
});

describe('idempotency keys', () => {
  async function signedIn() {
    const program = await service.api.createProgram({ clock: CLOCK, freezes: { max: 5, price: 10 } });
    const backend = program.user('ann');
    await backend.request('points', { amount: 100, reason: 'welcome' });
    const newToken = async () =>
      service.api
        .as((await backend.send('POST', '/tokens')).body.token)
        .program(program.id)
        .user('ann');
    return { backend, newToken };
  }

  test("a user's tokens share theirs, apart from the backend's", async () => {
    const { backend, newToken } = await signedIn();
    const [phone, laptop] = [await newToken(), await newToken()];
    const first = (await phone.request('freezes', {}, 'one')).body.entry.id;
    expect((await backend.request('points', { amount: -50, reason: 'order' }, 'one')).body.member.points).toBe(40);
    expect((await laptop.request('freezes', {}, 'one')).body.entry.id).toBe(first);
    expect((await laptop.request('make-ups', { day: '2026-04-30' }, 'one')).status).toBe(422);
    await backend.request('freezes', {}, 'two');
    expect((await phone.request('freezes', {}, 'two')).body.member).toMatchObject({ freezes: 3, points: 20 });
  });

  test('one that a token stored without a scope still answers', async () => {
    const { backend, newToken } = await signedIn();
    const phone = await newToken();
    await phone.request('freezes', {}, 'old');
    await service.deployment.query(
      "UPDATE ledger SET entry_key = REPLACE(entry_key, ':user:', ':') ORDER BY program_key DESC LIMIT 2",
    );
    expect((await backend.request('points', { amount: 1, reason: 'gift' }, 'old')).status).toBe(422);
    expect((await phone.request('freezes', {}, 'old')).body.member).toMatchObject({ freezes: 1, points: 90 });
  });
});
