import { Database, runsTable } from '@daymark/database';
import { useService } from '../support/deployment';

const service = useService();

const readBack = async (rows) => {
  const table = runsTable(rows, { a: 'INT', b: 'VARCHAR(8)' }, { c: 'VARCHAR(8)' });
  const found = await service.app.get(Database).use((sql) => sql.$queryRaw`SELECT a, b, c FROM ${table}`);
  return (found as Record<string, unknown>[]).map(({ a, b, c }) => [Number(a), b, c]);
};

test('rows come back whole and in order, however their shared values alternate', async () => {
  const rows = [
    [1, 'x', 'first'],
    [1, 'x', `it's "\\`],
    [1, '', 'third'],
    [2, '', 'fourth'],
    [1, 'x', 'fifth'],
    [1, 'x', 'fifth'],
  ];
  expect(await readBack(rows)).toEqual(rows);
  expect(await readBack([])).toEqual([]);
});
