import type { Schemas } from '@daymark/client';
import { Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import { LIVE } from '../queries';
import { useSession } from '../session';
import type { PageProps } from '../shell/pages';
import { DialogButton } from '../ui/dialog-button';
import { Page, Panel } from '../ui/layout';
import { PagedList } from '../ui/paged-list';
import { JOB_NAMES, JobRow, PROGRESS_MS } from './job-row';

const PURPOSES: [Schemas['JobBody']['kind'], string, string][] = [
  [
    'verify',
    'Names the members on whom Redis and MySQL differ. It changes nothing.',
    '找出 Redis 与 MySQL 不一致的成员，不做任何修改。',
  ],
  [
    'repair',
    'Mends what a verify finds, and keeps every day that either store knows.',
    '修复校验发现的问题，保留任一存储中已有的签到。',
  ],
  ['archive', 'Runs the month end now. It also runs by itself.', '立即执行月末归档。平时它会自动运行。'],
  [
    'rebuild',
    "Replaces this program's data in Redis with MySQL's. If MySQL lost rows, repair first.",
    '用 MySQL 的数据重建 Redis。如果 MySQL 丢失过数据，请先修复。',
  ],
];

export function JobsPage({ program }: PageProps): ReactNode {
  const { t } = useLanguage();
  const { client } = useSession();
  const starters = PURPOSES.map(([kind, english, chinese]) => (
    <DialogButton
      key={kind}
      label={t(...(JOB_NAMES[kind] ?? [kind, kind]))}
      submit={() => client.startJob({ program, body: { kind } })}
    >
      <Text size="sm">{t(english, chinese)}</Text>
    </DialogButton>
  ));
  return (
    <Page
      title={t('Jobs', '任务')}
      hint={t('Check-ins go on while a job runs.', '任务运行期间，签到照常进行。')}
      actions={<Group gap="xs">{starters}</Group>}
    >
      <Panel title={t('Latest jobs', '最近的任务')}>
        <PagedList
          name={['jobs', program]}
          read={(cursor) => client.listJobs({ program, cursor })}
          keyOf={({ id }) => id}
          empty={t('No jobs yet.', '还没有任务。')}
          refreshMs={(jobs) => (jobs.some(({ state }) => state === 'running') ? PROGRESS_MS : LIVE.refetchInterval)}
        >
          {(job) => <JobRow program={program} job={job} />}
        </PagedList>
      </Panel>
    </Page>
  );
}
