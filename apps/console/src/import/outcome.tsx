import type { Schemas } from '@daymark/client';
import { Alert, Progress, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import { JobFailure } from './job-failure';
import { Reading, type ReadingProps } from './reading';
import { Sample, type SampleRow } from './sample';

interface Result extends ReadingProps, Record<'rows' | 'imported' | 'duplicates' | 'skipped', number> {
  readonly sample?: SampleRow[];
}

/** How far a check or an import has come, and what it found. */
export function Outcome({ job, isCheck }: { job: Schemas['Job']; isCheck: boolean }): ReactNode {
  const { t, number } = useLanguage();
  if (job.error) {
    return (
      <>
        <JobFailure error={job.error} />
        <Reading {...job.error} />
      </>
    );
  }
  if (!job.result) {
    return (
      <>
        <Progress value={100 * job.progress} animated aria-label={t('Progress', '进度')} />
        <Text size="sm" c="dimmed" role="status">
          {isCheck
            ? t('Checking the file…', '正在检查文件…')
            : t(
                'Importing. It goes on if you leave, and shows under Jobs.',
                '正在导入。离开本页也会继续，可在“任务”页查看。',
              )}
        </Text>
      </>
    );
  }
  const { rows, imported, duplicates, skipped, sample = [], ...reading } = job.result as unknown as Result;
  const [all, fresh, known, passed] = [number(rows), number(imported), number(duplicates), number(skipped)];
  const isOfBalances = reading.layout === 'balances';
  const [units, unit] = isOfBalances ? ['balances', '条余额'] : ['days', '天'];
  return (
    <>
      <Alert
        role="status"
        color={isCheck ? 'blue' : 'teal'}
        title={
          isCheck
            ? t('The file can be read. Nothing is stored yet.', '文件可以读取，尚未保存任何数据。')
            : t('Imported', '导入完成')
        }
      >
        {t(
          `Rows: ${all} · New ${units}: ${fresh} · Known already: ${known} · Skipped rows: ${passed}`,
          `共 ${all} 行 · 新增 ${fresh} ${unit} · 已存在 ${known} ${unit} · 跳过 ${passed} 行`,
        )}
      </Alert>
      <Reading {...reading} />
      {sample.length > 0 && <Sample rows={sample} />}
    </>
  );
}
