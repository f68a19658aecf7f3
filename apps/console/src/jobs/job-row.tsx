import type { Schemas } from '@daymark/client';
import { Badge, Progress } from '@mantine/core';
import type { ReactNode } from 'react';
import { JobFailure } from '../import/job-failure';
import { useLanguage, type Language } from '../language';
import { Row } from '../ui/paged-list';
import { Findings, type Finding } from './findings';

export const PROGRESS_MS = 500;

export const JOB_NAMES: Record<string, [string, string]> = {
  verify: ['Verify', '校验'],
  repair: ['Repair', '修复'],
  archive: ['Archive', '归档'],
  rebuild: ['Rebuild', '重建'],
  import: ['Import', '导入'],
  resettle: ['Recount after a change of calendar', '日历变更后重新统计'],
  fill_report: ['Add the past to the points report', '补全积分报表的历史数据'],
};

/** The fields of a result that are worth a look. */
const RESULT_NAMES: Record<string, [string, string]> = {
  from: ['From', '开始'],
  to: ['To', '结束'],
  through: ['Through', '截至'],
  members: ['Members', '成员'],
  mismatches: ['Mismatches', '不一致'],
  rows: ['Rows', '行数'],
  imported: ['New', '新增'],
  duplicates: ['Duplicates', '重复'],
  skipped: ['Skipped rows', '跳过的行'],
};

/** A verify that has found damage is done, but it is no good news. */
function verdictOf({ kind, state, progress, result }: Schemas['Job'], { t, number }: Language): [string, string] {
  if (state === 'running') return [`${Math.floor(100 * progress)}%`, 'blue'];
  if (state === 'failed') return [t('Failed', '失败'), 'red'];
  const mismatches = Number(result?.mismatches ?? 0);
  if (kind !== 'verify' && kind !== 'repair') return [t('Done', '完成'), 'teal'];
  if (mismatches === 0) return [t('All in order', '全部一致'), 'teal'];
  return kind === 'verify'
    ? [t('Damage found', '发现不一致'), 'red']
    : [t(`Mended ${number(mismatches)}`, `已修复 ${number(mismatches)} 处`), 'teal'];
}

export function JobRow({ program, job }: { program: string; job: Schemas['Job'] }): ReactNode {
  const language = useLanguage();
  const { t, instant, number } = language;
  const [verdict, color] = verdictOf(job, language);
  const { kind, nightly, state, progress, result, error, createdAt } = job;
  const figures = Object.entries(RESULT_NAMES).map(([field, name]) => {
    const value = result?.[field] as number | string | null | undefined;
    return (
      value !== undefined &&
      value !== null &&
      `${t(...name)}${t(': ', '：')}${typeof value === 'number' ? number(value) : value}`
    );
  });
  const note = nightly ? t(' (nightly)', '（每晚自动）') : result?.dryRun ? t(' (dry run)', '（试运行）') : '';
  const findings = (result?.findings ?? []) as Finding[];
  return (
    <>
      <Row title={t(...(JOB_NAMES[kind] ?? [kind, kind])) + note} details={[instant(createdAt), ...figures]}>
        {state === 'running' && <Progress value={100 * progress} w={120} animated aria-label={t('Progress', '进度')} />}
        <Badge color={color}>{verdict}</Badge>
      </Row>
      {error && <JobFailure error={error} />}
      {findings.length > 0 && (
        <Findings program={program} findings={findings} mismatches={Number(result?.mismatches)} />
      )}
    </>
  );
}
