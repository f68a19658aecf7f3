import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import committed from '../../openapi.json';
import { useService } from '../support/deployment';

const service = useService();

test('openapi.json is what the service says of itself', async () => {
  expect(await service.api.ok('GET', '/openapi.json')).toEqual(committed);
});

test("a list's cursor is described as text, and a program's settings as present", () => {
  const { schemas } = committed.components;
  const cursors = Object.values(schemas).flatMap(({ properties }) => properties?.next ?? []);
  expect(new Set(cursors.map((next) => (next.anyOf?.[0] ?? next).type))).toEqual(new Set(['string']));
  expect(schemas.Program.properties.freezes.required).toEqual(['max', 'price', 'earnEvery']);
});

test('the migrations make the tables that the schema describes', () => {
  const diff = ['prisma', 'migrate', 'diff', '--from-config-datasource', '--to-schema', 'prisma/schema', '--exit-code'];
  const env = { ...process.env, DATABASE_URL: service.deployment.env.DATABASE_URL, CHECKPOINT_DISABLE: '1' };
  const { status, stdout } = spawnSync('npx', diff, { cwd: join(__dirname, '../..'), env, encoding: 'utf8' });
  expect([stdout.trim(), status]).toEqual(['No difference detected.', 0]);
});
