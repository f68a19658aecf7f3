import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createClient } from '@daymark/client';
import { FIELD_CODES } from '@daymark/common';
import { PROBLEM_CODES } from '@daymark/http';
import ts from 'typescript';
import { FIELD_WORDS } from '../../apps/console/src/errors/field-words';
import { PROBLEM_WORDS } from '../../apps/console/src/errors/problem-words';
import { ROW_WORDS } from '../../apps/console/src/errors/row-words';
import { wordError, wordField, wordRow } from '../../apps/console/src/errors/wording';
import { ROW_CODES } from '../../libs/transfer/src/imports/reading/import-fault';
import { ADMIN_KEY } from '../support/api';
import { useService } from '../support/deployment';

const service = useService();
const chinese = (_, text) => text;

test.each([
  ['problem', PROBLEM_WORDS, [...PROBLEM_CODES, 'unreachable', 'unexpected_answer']],
  ['field', FIELD_WORDS, FIELD_CODES],
  ['row', ROW_WORDS, ROW_CODES],
])('each %s code has words, with the same parameters in both languages', (_, all, codes) => {
  expect(Object.keys(all).sort()).toEqual([...codes].sort());
  for (const words of Object.values(all)) {
    const [english, other] = typeof words === 'function' ? words({}) : words;
    expect(other).toMatch(/\p{Script=Han}/u);
    expect(other.match(/\{\w+\}/g)?.sort()).toEqual(english.match(/\{\w+\}/g)?.sort());
  }
});

test("no check of a request's field has a message and no code", () => {
  const libs = join(__dirname, '../../libs');
  const files = readdirSync(libs, { recursive: true, encoding: 'utf8' }).filter((file) =>
    /(?<!\.spec|\/config|\/faults)\.ts$/.test(file),
  );
  const uncoded = [];
  for (const file of files) {
    const text = readFileSync(join(libs, file), 'utf8');
    const visit = (node) => {
      const method = ts.isCallExpression(node) && node.expression.name?.text;
      const isCoded = method === 'refine' && /\bfault\(|^[A-Z_]+$|\.\.\.\w/.test(node.arguments[1]?.getText() ?? '');
      if (['refine', 'addIssue'].includes(method) && !isCoded) uncoded.push(`${file}: ${node.arguments[0].getText()}`);
      ts.forEachChild(node, visit);
    };
    if (/refine\(|addIssue\(/.test(text)) visit(ts.createSourceFile(file, text, ts.ScriptTarget.Latest, true));
  }
  expect(uncoded).toEqual([]);
});

test.each([
  [{ rewards: { monthly: [{ days: 32, points: 1 }] } }, '不能大于 31'],
  [{ rewards: { cycle: [{ min: 2, max: 1 }] } }, '上限不能小于下限'],
  [{ rewards: { cycle: [2e9] } }, '不能大于 1,000,000,000'],
  [{ rewards: { cycle: [] } }, '至少需要 1 项'],
  [{ rewards: { cycle: [{ oneOf: [{ weight: 0, points: 1 }] }] } }, '必须大于 0'],
  [{ rewards: { cycleBy: 'week', cycle: Array(8).fill(1) } }, '一个周期最多 7 天'],
  [{ rewards: { outageMultiplier: 1.005 } }, '最多 2 位小数'],
  [{ streakBy: { period: 'week', days: 8 } }, '不能大于 7'],
  [{ lateDays: 2.5 }, '请输入整数'],
  [{ startsOn: '2027-02-30' }, '请输入存在的日期'],
  [{ startsOn: '3027-02-03' }, '年份须在 1970 至 2999 之间'],
  [{ dayStartsAt: '24:00' }, '请输入时间'],
  [{ timeZone: '上海' }, '请从列表中选择时区'],
  [{ items: { cup: { imageUrl: 'cup.png' } } }, '请输入以 http:// 或 https:// 开头的网址'],
])('%j is worded as %s', async (settings, words) => {
  const { body } = await service.api.send('POST', '/v1/previews', { timeZone: 'UTC', ...settings });
  expect(body.errors.map((error) => wordField(error, chinese))).toEqual([words]);
});

test("refusals and an import's bad rows are worded with their figures", async () => {
  const created = await service.api.createProgram({ clock: '2026-03-10T12:00:00Z' });
  await created.checkInAll(['ann']);
  const client = createClient({ url: service.api.url, key: ADMIN_KEY });
  const ann = { program: created.id, userId: 'ann' };
  const worded = (call) => call.catch((error) => wordError(error, chinese).join());
  const makeUp = (body) => worded(client.makeUp({ ...ann, body }));
  expect(await makeUp({ day: '2026-03-09' })).toBe('积分不足：需要 10，该成员只有 1。');
  expect(await makeUp({ day: '2026-03-09', payWith: 'card' })).toBe('补签卡不足：需要 1 张，该成员只有 0 张。');
  expect(await makeUp({ day: '2026-03-01' })).toBe('已超过期限：规则只允许 7 天以内。');
  expect(await makeUp({ day: '2026-03-10' })).toBe('2026-03-10 没有漏签。');
  expect(await makeUp({ day: 'soon' })).toBe('日期：请输入存在的日期');

  const { error } = await created.import('uid,date,city\nann,soon,x\n,2026-03-01,x\nbob,2027-01-01,x');
  expect(error).toMatchObject({ layout: 'days', columns: { user: 'uid', date: 'date' }, ignoredColumns: ['city'] });
  expect(error.badRows.map((row) => wordRow(row, chinese))).toEqual([
    expect.stringContaining('“date”列的“soon”不是日期'),
    '缺少用户 ID。',
    expect.stringContaining('2027-01-01 尚未到来：UTC 今天是 2026-03-10'),
  ]);
});
