import type { Schemas } from '@daymark/client';
import { Anchor, Badge, Progress, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import { linkTo } from '../route';
import { Row } from '../ui/paged-list';

export const PROGRESS_MS = 500;
const FINDINGS_SHOWN = 20;

export const JOB_NAMES: Record<string, [string, string]> = {
  verify: ['Verify', '校验'],
  repair: ['Repair', '修复'],
  archive: ['Archive', '归档'],
  rebuild: ['Rebuild', '重建'],
  import: ['Import', '导入'],
};

/** The fields of a result that are worth a look. */
const RESULT_NAMES: Record<string, [string, string]> = {
  through: ['Through', '截至'],
  members: ['Members', '成员'],
  mismatches: ['Mismatches', '不一致'],
  rows: ['Rows', '行数'],
  imported: ['New', '新增'],
  duplicates: ['Duplicates', '重复'],
  skipped: ['Skipped rows', '跳过的行'],
};

interface Finding {
  readonly userId: string | null;
  readonly faults: readonly string[];
}

export function JobRow({ program, job }: { program: string; job: Schemas['Job'] }): ReactNode {
  const { t, instant, number } = useLanguage();
  const { kind, nightly, state, progress, result, error, createdAt } = job;
  const figures = Object.entries(RESULT_NAMES).map(([field, name]) => {
    const value = result?.[field] as number | string | undefined;
    return value !== undefined && `${t(...name)}${t(': ', '：')}${typeof value === 'number' ? number(value) : value}`;
  });
  const note = nightly ? t(' (nightly)', '（每晚自动）') : result?.dryRun ? t(' (dry run)', '（试运行）') : '';
  const findings = (result?.findings ?? []) as Finding[];
  return (
    <>
      <Row title={t(...(JOB_NAMES[kind] ?? [kind, kind])) + note} details={[instant(createdAt), ...figures]}>
        {state === 'running' && <Progress value={100 * progress} w={120} animated aria-label={t('Progress', '进度')} />}
        <Badge color={{ running: 'blue', done: 'teal', failed: 'red' }[state]}>
          {{ running: `${Math.floor(100 * progress)}%`, done: t('Done', '完成'), failed: t('Failed', '失败') }[state]}
        </Badge>
      </Row>
      {error && (
        <Text size="sm" c="light-dark(#c92a2a, #ff8787)" className="users-text" role="alert">
          {error.detail}
        </Text>
      )}
      {findings.slice(0, FINDINGS_SHOWN).map(({ userId, faults }, index) => (
        <Text key={index} size="xs" className="users-text">
          {userId !== null && (
            <Anchor inherit href={linkTo({ program, page: 'members', subject: userId })}>
              {userId}
            </Anchor>
          )}{' '}
          {faults.join(', ')}
        </Text>
      ))}
    </>
  );
}
