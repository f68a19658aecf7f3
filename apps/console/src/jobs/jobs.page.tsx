import type { Schemas } from '@daymark/client';
import { Alert, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import { LIVE } from '../queries';
import { useSession } from '../session';
import type { PageProps } from '../shell/pages';
import { Page, Panel } from '../ui/layout';
import { PagedList } from '../ui/paged-list';
import { JobRow, PROGRESS_MS } from './job-row';
import { STARTABLE_KINDS, StartJob } from './start-job';

type Job = Schemas['Job'];

export function JobsPage({ program }: PageProps): ReactNode {
  const { t } = useLanguage();
  const { client } = useSession();
  const starters = STARTABLE_KINDS.map((kind) => <StartJob key={kind} program={program} kind={kind} />);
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
          {(job, index, jobs) => (
            <>
              <JobRow program={program} job={job} />
              {job.kind === 'verify' && Number(job.result?.mismatches) > 0 && (
                <NextStep program={program} later={jobs.slice(0, index)} />
              )}
            </>
          )}
        </PagedList>
      </Panel>
    </Page>
  );
}

/** What to do about a verify's findings, given the jobs since. */
function NextStep({ program, later }: { program: string; later: Job[] }): ReactNode {
  const { t } = useLanguage();
  const repairs = later.filter(({ kind }) => kind === 'repair');
  const isMended = repairs.some(({ state, result }) => state === 'done' && result?.from === null);
  if (isMended || repairs.some(({ state }) => state === 'running')) {
    return (
      <Text size="sm" c="var(--good)">
        {isMended ? t('A repair has run since.', '此后已执行过修复。') : t('A repair is running.', '正在修复。')}
      </Text>
    );
  }
  return (
    <Alert color="red" p="xs">
      <Group justify="space-between" gap="xs">
        {t(
          'Until a repair has run, days, points or statistics may be wrong. It loses no check-in.',
          '修复之前，签到、积分或统计可能有误。修复不会丢失任何签到。',
        )}
        <StartJob program={program} kind="repair" button={{ size: 'xs', variant: 'filled' }} />
      </Group>
    </Alert>
  );
}
