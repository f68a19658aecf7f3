import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { ADMIN_KEY } from '../support/api';
import { useService } from '../support/deployment';

const PROGRAM = '/v1/programs/:program';
const MEMBER = `${PROGRAM}/users/:userId`;

/** Every route, with the permission that it must have. Add a new route here. */
const ROUTES = {
  'GET /health/live': 'public',
  'GET /health/ready': 'public',
  'GET /metrics': 'public',
  'GET /openapi.json': 'public',
  'GET /docs': 'public',
  'GET /docs/': 'public',
  'GET /docs/*': 'public',
  'GET /docs/index.html': 'public',
  'GET /docs/LICENSE': 'public',
  'GET /docs/swagger-ui-init.js': 'public',
  'GET /docs/docs/swagger-ui-init.js': 'public',
  'GET /': 'public',
  'GET /console': 'public',
  'GET /console/*': 'public',
  'GET /widget.js': 'public',
  'GET /v1/key': 'key',
  'POST /v1/previews': 'key',
  'GET /v1/busiest-users': 'admin',
  'GET /v1/audit': 'admin',
  'GET /v1/keys': 'admin',
  'POST /v1/keys': 'admin',
  'DELETE /v1/keys/:id': 'admin',
  'GET /v1/programs': 'admin',
  [`GET ${PROGRAM}`]: 'user:read',
  [`PUT ${PROGRAM}`]: 'server:manage',
  [`PATCH ${PROGRAM}`]: 'server:manage',
  [`GET ${PROGRAM}/revisions`]: 'server:read',
  [`DELETE ${PROGRAM}`]: 'admin',
  [`PUT ${PROGRAM}/clock`]: 'server:manage',
  [`POST ${PROGRAM}/check-ins`]: 'server:write',
  [`POST ${PROGRAM}/points`]: 'server:write',
  [`GET ${PROGRAM}/events`]: 'server:read',
  [`GET ${PROGRAM}/leaderboards/:board`]: 'user:read',
  [`GET ${PROGRAM}/leaderboards/:board/users/:userId`]: 'user:read',
  [`POST ${PROGRAM}/imports`]: 'server:manage',
  [`POST ${PROGRAM}/jobs`]: 'server:manage',
  [`GET ${PROGRAM}/jobs`]: 'server:manage',
  [`GET ${PROGRAM}/jobs/:id`]: 'server:manage',
  [`GET ${PROGRAM}/webhooks`]: 'server:manage',
  [`POST ${PROGRAM}/webhooks`]: 'server:manage',
  [`PUT ${PROGRAM}/webhooks/:id`]: 'server:manage',
  [`DELETE ${PROGRAM}/webhooks/:id`]: 'server:manage',
  [`GET ${PROGRAM}/webhooks/:id/deliveries`]: 'server:manage',
  [`POST ${PROGRAM}/webhooks/:id/deliveries`]: 'server:manage',
  [`GET ${MEMBER}`]: 'user:read',
  [`POST ${MEMBER}/check-ins`]: 'user:write',
  [`GET ${MEMBER}/check-ins/:day`]: 'user:read',
  [`DELETE ${MEMBER}/check-ins/:day`]: 'server:write',
  [`GET ${MEMBER}/calendar/:month`]: 'user:read',
  [`GET ${MEMBER}/cycle`]: 'user:read',
  [`GET ${PROGRAM}/status`]: 'server:read',
  [`GET ${MEMBER}/last-ending`]: 'user:read',
  [`GET ${MEMBER}/endings`]: 'user:read',
  [`GET ${MEMBER}/shared-streaks`]: 'user:read',
  [`GET ${MEMBER}/trend`]: 'user:read',
  [`PUT ${MEMBER}/time-zone`]: 'user:write',
  [`POST ${MEMBER}/make-ups`]: 'user:protect',
  [`POST ${MEMBER}/make-up-cards`]: 'server:grant',
  [`POST ${MEMBER}/freezes`]: 'user:protect',
  [`POST ${MEMBER}/excuses`]: 'server:excuse',
  [`DELETE ${MEMBER}/excuses/:entryId`]: 'server:excuse',
  [`PUT ${MEMBER}/block`]: 'server:write',
  [`DELETE ${MEMBER}/block`]: 'server:write',
  [`POST ${MEMBER}/points`]: 'server:grant',
  [`GET ${MEMBER}/ledger`]: 'user:read',
  [`POST ${MEMBER}/ledger/:entryId/refunds`]: 'server:write',
  [`POST ${MEMBER}/merges`]: 'server:write',
  [`GET ${MEMBER}/bonuses`]: 'user:read',
  [`GET ${MEMBER}/repair`]: 'user:read',
  [`POST ${MEMBER}/repairs`]: 'user:protect',
  [`PUT ${MEMBER}/reminder`]: 'user:write',
  [`DELETE ${MEMBER}/reminder`]: 'user:write',
  [`GET ${PROGRAM}/items`]: 'server:read',
  [`GET ${PROGRAM}/excuses`]: 'server:read',
  [`POST ${PROGRAM}/excuses`]: 'server:write',
  [`DELETE ${PROGRAM}/excuses/:excuseId`]: 'server:write',
  [`POST ${MEMBER}/tokens`]: 'server:read',
  [`GET ${MEMBER}/export`]: 'server:read',
  [`DELETE ${MEMBER}`]: 'server:write',
  [`GET ${PROGRAM}/export`]: 'server:export',
  [`GET ${PROGRAM}/stats/daily`]: 'server:read',
  [`GET ${PROGRAM}/stats/points`]: 'server:read',
  [`GET ${PROGRAM}/stats/active`]: 'server:read',
  [`GET ${PROGRAM}/stats/retention`]: 'server:read',
  [`GET ${PROGRAM}/stats/streaks`]: 'server:read',
  [`GET ${PROGRAM}/reach/:action`]: 'server:read',
  [`POST ${PROGRAM}/reach/:action`]: 'server:write',
  [`PUT ${PROGRAM}/campaigns/:campaign`]: 'server:write',
  [`GET ${MEMBER}/weekdays`]: 'user:read',
  [`GET ${MEMBER}/read-marks/:list`]: 'user:read',
  [`POST ${MEMBER}/read-marks/:list`]: 'user:write',
  [`POST ${MEMBER}/read-marks/:list/test`]: 'user:read',
  [`GET ${MEMBER}/campaigns/:campaign`]: 'user:read',
  [`PUT ${MEMBER}/campaigns/:campaign`]: 'server:write',
  [`DELETE ${MEMBER}/campaigns/:campaign`]: 'server:write',
  // The test adds this one, with no permission.
  'GET /docs-undeclared': 'closed',
};

const INVALID = ['none', 'wrong', 'revoked', "revoked key's token", 'expired token'];
const FULL = ['admin', 'manage', 'full', 'own program'];
const SUPPORT = ['support', 'giving support'];
const WHO_PASSES = {
  closed: [],
  admin: ['admin'],
  'server:manage': ['admin', 'manage'],
  'server:write': FULL,
  'server:grant': [...FULL, 'giving support'],
  'server:excuse': [...FULL, ...SUPPORT],
  'server:export': [...FULL, 'read-only'],
  'server:read': [...FULL, ...SUPPORT, 'read-only'],
  key: [...FULL, ...SUPPORT, 'read-only', 'other program', 'other manage'],
  'user:write': [...FULL, 'own token'],
  'user:protect': [...FULL, 'own token', 'giving support'],
  'user:read': [...FULL, ...SUPPORT, 'read-only', 'own token', 'read-only token'],
};

function expectedOutcome(route, caller) {
  if (ROUTES[route] === 'public') return 'passes';
  if (INVALID.includes(caller)) return 401;
  // Without `user` it is the top, which shows strangers.
  if (route === `GET ${PROGRAM}/leaderboards/:board` && caller.endsWith('token')) return 403;
  // The settings belong to no user.
  if (route === `GET ${PROGRAM}` && caller === "other user's token") return 'passes';
  return WHO_PASSES[ROUTES[route]].includes(caller) ? 'passes' : 403;
}

const served = new Set<string>();
function watchRoutes({ fastify }) {
  fastify.addHook('onRoute', ({ method, url }) => {
    for (const one of [method].flat()) served.add(`${one} ${url}`);
  });
  fastify.get('/docs-undeclared', () => 'open');
}
beforeAll(() => subscribe('fastify.initialization', watchRoutes));
afterAll(() => unsubscribe('fastify.initialization', watchRoutes));

const service = useService({
  env: { DAYMARK_USER_REQUESTS_PER_MINUTE: '10000', DAYMARK_FAILED_SIGN_INS_PER_MINUTE: '10000' },
});
let program;
let callers: Record<string, string | null>;

beforeAll(async () => {
  const { api } = service;
  program = await api.createProgram({ clock: '2026-03-10T12:00:00Z' });
  const createKey = (name, limits = {}) => api.ok('POST', '/v1/keys', { name, ...limits });
  const mint = async (member, body?) => (await member.send('POST', '/tokens', body)).body.token;
  const revoked = await createKey('revoked');
  callers = {
    none: null,
    wrong: `${ADMIN_KEY}x`,
    revoked: revoked.key,
    admin: ADMIN_KEY,
    full: (await createKey('full')).key,
    'own program': (await createKey('own', { programs: ['daily', program.id] })).key,
    'other program': (await createKey('other', { programs: ['daily'] })).key,
    'read-only': (await createKey('read', { access: 'read' })).key,
    support: (await createKey('support', { access: 'support' })).key,
    'giving support': (await createKey('giving', { access: 'support', maxGrant: 10 })).key,
    manage: (await createKey('manage', { access: 'manage', programs: [program.id] })).key,
    'other manage': (await createKey('other manage', { access: 'manage', programs: ['daily'] })).key,
    'own token': await mint(program.user('a')),
    "other user's token": await mint(program.user('b')),
    "other program's token": await mint(api.program('daily').user('a')),
    'read-only token': await mint(program.user('a'), { readOnly: true }),
    'expired token': await mint(program.user('a'), { ttlSeconds: 1 }),
    "revoked key's token": await mint(api.as(revoked.key).program(program.id).user('a')),
  };
  await api.ok('DELETE', `/v1/keys/${revoked.id}`);
  await program.setClock('2026-03-10T12:00:01Z');
});

/** Most requests lack a field that their route needs, so that they pass the gate and then change nothing. */
async function outcome(method, pattern, key) {
  const values = { program: program.id, userId: 'a', day: '2026-03-10', month: '2026-03', board: 'total' };
  const path = pattern.replace(/:(\w+)/g, (_, name) => values[name] ?? '1').replace('*', 'swagger-ui.css');
  const body = path.endsWith('/tokens') ? { readOnly: true } : undefined;
  // An erasure would end the tokens that the other tests use.
  const query = method === 'DELETE' && pattern === MEMBER ? '?unknown=1' : '';
  const { status } = await service.api.as(key).send(method, path + query, body);
  return [401, 403, 429].includes(status) || status >= 500 ? status : 'passes';
}

test('the table has exactly the routes that are served', () => {
  const routes = new Set([...served].map((route) => route.replace(/^HEAD/, 'GET')));
  expect([...routes].sort()).toEqual(Object.keys(ROUTES).sort());
});

test.each(Object.entries(ROUTES))('%s is %s', async (route) => {
  const [method, pattern] = route.split(' ');
  const expected = Object.fromEntries(Object.keys(callers).map((caller) => [caller, expectedOutcome(route, caller)]));
  for (const tried of method === 'GET' ? ['GET', 'HEAD'] : [method]) {
    const outcomes = {};
    for (const [caller, key] of Object.entries(callers)) outcomes[caller] = await outcome(tried, pattern, key);
    expect({ [tried]: outcomes }).toEqual({ [tried]: expected });
  }
});

test.each([
  ['check-ins', { at: '2026-03-09T12:00:00Z' }],
  ['check-ins', { multiplier: 2 }],
  ['freezes', { free: true }],
  ['make-ups', { day: '2026-03-09', free: true }],
  ['make-ups', { day: '2026-03-09', payWith: 'external' }],
])('a user token may not post to %s with %j', async (route, body) => {
  const member = service.api.as(callers['own token']).program(program.id).user('a');
  expect(await member.request(route, body)).toMatchObject({ status: 403, body: { code: 'forbidden' } });
});

test('401 comes before 403, and 403 before 404', async () => {
  const statusOf = async (caller) => (await service.api.as(callers[caller]).send('GET', '/v1/programs/none')).status;
  const tried = ['expired token', 'own token', 'own program', 'full'];
  expect(await Promise.all(tried.map(statusOf))).toEqual([401, 403, 403, 404]);
});
