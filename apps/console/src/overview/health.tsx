import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import type { PageProps } from '../shell/pages';
import { Panel } from '../ui/layout';
import { Row } from '../ui/paged-list';

/** Boards, statistics and events may trail by this much. */
const LAG_PROMISED_SECONDS = 2;

export function Health({ status }: Pick<PageProps, 'status'>): ReactNode {
  const { t, number, date } = useLanguage();
  const { stores, outbox, journal, archive, mismatches } = status;
  const [backlog, lag, entries] = [number(outbox.backlog), outbox.lagSeconds.toFixed(1), number(journal.entries)];
  const through = date(archive.through, { year: 'numeric', month: 'long' });
  const away = t('Away', '不可用');
  const checks: [name: string, detail: string, trouble: string | false, color: string][] = [
    ['Redis', t("Decides today's check-ins", '处理当天的签到'), stores.redis === 'down' && away, 'red'],
    ['MySQL', t('Holds the whole history', '保存全部历史'), stores.mysql === 'down' && away, 'red'],
    [
      t('Outbox', '发件箱'),
      t(`${backlog} changes on their way to MySQL, ${lag} s behind`, `${backlog} 条变更待写入 MySQL，延迟 ${lag} 秒`),
      outbox.lagSeconds > LAG_PROMISED_SECONDS && t('Behind', '有积压'),
      'flame',
    ],
    [
      t('Journal', '本地日志'),
      t(`${entries} check-ins kept on this replica's disk`, `本副本磁盘上暂存 ${entries} 条签到`),
      !journal.isWritable && t('Cannot write', '无法写入'),
      'red',
    ],
    [
      t('Archive', '归档'),
      t(`Done through ${through}`, `已归档至${through}`),
      archive.isDue && t('Due', '待归档'),
      'flame',
    ],
    [
      t('Verify', '校验'),
      t('Compares the two stores each night', '每晚比对两个存储'),
      mismatches === null
        ? t('Unknown', '未知')
        : mismatches > 0 && t(`${number(mismatches)} mismatches`, `${number(mismatches)} 处不一致`),
      'red',
    ],
  ];
  return (
    <Panel title={t('Health', '运行状况')}>
      {checks.map(([name, detail, trouble, color]) => (
        <Row key={name} title={name} details={[detail]}>
          <Badge color={trouble ? color : 'teal'}>{trouble || t('Good', '正常')}</Badge>
        </Row>
      ))}
    </Panel>
  );
}
