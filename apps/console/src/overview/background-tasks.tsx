import type { Schemas } from '@daymark/client';
import { Badge, ScrollArea, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import { Panel } from '../ui/layout';
import { Row } from '../ui/paged-list';

/** The service describes its tasks in English. */
const CHINESE_NAMES: Record<string, string> = {
  archive: '归档已结束的月份',
  'check-journal': '检查本地日志及其磁盘',
  'count-busiest-users': '统计请求最多的用户',
  'estimate-key-memory': '估算 Redis 内存占用',
  'measure-outbox-lag': '测量 MySQL 落后 Redis 的时间',
  'mirror-keys': '在 Redis 中保存密钥的副本',
  'mirror-programs': '在 Redis 中保存活动的副本',
  'nightly-verify': '启动每晚的校验',
  outbox: '把成员的变更从 Redis 写入 MySQL',
  'purge-audit': '清理三年前的审计记录',
  'purge-cutoffs': '清理过期的令牌失效记录',
  'purge-events': '清理旧事件和推送记录',
  'purge-imports': '清理已结束导入的文件',
  'purge-jobs': '清理旧任务',
  'purge-programs': '清理已删除活动的数据',
  'recover-mysql': 'MySQL 回退后从 Redis 补回数据',
  'refresh-cutoffs': '同步已失效的用户令牌',
  'refresh-keys': '同步新建和吊销的密钥',
  'refresh-programs': '同步活动规则',
  'run-jobs': '执行等待中的任务',
  'sample-stores': '采集存储的运行指标',
  'scrub-events': '清除已删除成员的事件',
  'send-webhooks': '推送 Webhook',
  'sweep-shards': '释放不再使用的 Redis 键',
  'tend-journal': '重放并清理本地日志',
  'timed-events': '触发定时事件',
  'warm-shards': '从 MySQL 预热 Redis',
  'watch-redis': '监测 Redis 是否可用',
};

export function BackgroundTasks({ tasks }: Pick<Schemas['StatusAnswer'], 'tasks'>): ReactNode {
  const { t, instant } = useLanguage();
  const failing = tasks.filter(({ isFailing }) => isFailing);
  const verdict =
    failing.length > 0 ? (
      <Badge color="red">{t(`Failing: ${failing.length}`, `${failing.length} 项失败`)}</Badge>
    ) : (
      <Badge color="teal">{t(`None of ${tasks.length} is failing`, `${tasks.length} 项均无故障`)}</Badge>
    );
  return (
    <Panel title={t('Background tasks', '后台任务')} actions={verdict}>
      <ScrollArea h={284} type="auto" offsetScrollbars="y" viewportProps={{ tabIndex: 0 }}>
        <Stack gap="sm">
          {[...new Set([...failing, ...tasks])].map(
            ({ name, thread, description, lastRunAt, isFailing, lastError }) => (
              <Row
                key={`${name} ${thread}`}
                title={t(description, CHINESE_NAMES[name] ?? description)}
                details={[
                  `${name} (${thread})`,
                  lastRunAt === null ? t('not run yet', '尚未运行') : `${t('ran', '上次运行')} ${instant(lastRunAt)}`,
                  lastError && `${t('last failed', '上次失败')} ${instant(lastError.at)}`,
                  lastError?.detail,
                ]}
              >
                {isFailing && <Badge color="red">{t('Failing', '失败')}</Badge>}
              </Row>
            ),
          )}
        </Stack>
      </ScrollArea>
    </Panel>
  );
}
