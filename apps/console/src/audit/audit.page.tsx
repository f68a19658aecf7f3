import { Group, NativeSelect } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useLanguage } from '../language';
import { useSession } from '../session';
import { Page, Panel } from '../ui/layout';
import { PagedList } from '../ui/paged-list';
import { ACTION_NAMES, RecordRow, type Action } from './record-row';

export function AuditPage(): ReactNode {
  const { t } = useLanguage();
  const { client, programs } = useSession();
  const [filter, setFilter] = useState<{ program?: string; action?: Action }>({});
  const actions = Object.entries(ACTION_NAMES).map(([value, name]) => ({ value, label: t(...name) }));
  const select = (field: keyof typeof filter, all: string, choices: typeof actions | string[]): ReactNode => (
    <NativeSelect
      size="xs"
      aria-label={field === 'action' ? t('Action', '操作') : t('Of program', '所属活动')}
      data={[{ value: '', label: all }, ...choices]}
      value={filter[field] ?? ''}
      onChange={({ target }) => setFilter({ ...filter, [field]: target.value || undefined })}
    />
  );
  return (
    <Page
      title={t('Audit log', '审计日志')}
      hint={t(
        "Who did what, for three years. Grants and spends are in each member's ledger.",
        '记录谁做了什么，保留三年。积分的发放和扣除见各成员的积分流水。',
      )}
    >
      <Panel
        title={t('Records', '记录')}
        actions={
          <Group gap="xs">
            {select('program', t('All programs', '所有活动'), programs)}
            {select('action', t('All actions', '所有操作'), actions)}
          </Group>
        }
      >
        <PagedList
          name={['audit', filter]}
          read={(cursor) => client.listAudit({ ...filter, cursor, limit: 25 })}
          keyOf={(_, index) => String(index)}
          empty={t('No such records.', '没有符合条件的记录。')}
        >
          {(record) => <RecordRow record={record} />}
        </PagedList>
      </Panel>
    </Page>
  );
}
