import type { Schemas } from '@daymark/client';
import { NativeSelect } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useLanguage } from '../language';
import { useSession } from '../session';
import { Panel } from '../ui/layout';
import { PagedList } from '../ui/paged-list';
import { Refund, WithdrawExcuse } from './actions/reversals';
import { EntryRow, KIND_NAMES } from './entry-row';
import type { MemberProps } from './who';

type Kind = Schemas['Entry']['kind'];

export function Ledger(props: MemberProps): ReactNode {
  const { t } = useLanguage();
  const { client } = useSession();
  const { who, member } = props;
  const [filter, setFilter] = useState('all');
  const kinds = (Object.keys(KIND_NAMES) as Kind[]).filter((kind) =>
    filter === 'other' ? kind !== 'daily' : kind === filter,
  );
  const filters = [
    { value: 'all', label: t('All entries', '全部记录') },
    { value: 'other', label: t('All but daily rewards', '每日奖励以外') },
    ...Object.entries(KIND_NAMES).map(([value, name]) => ({ value, label: t(...name) })),
  ];
  return (
    <Panel
      title={t('Ledger', '积分流水')}
      actions={
        <NativeSelect
          size="xs"
          aria-label={t('Kind of entry', '记录类型')}
          data={filters}
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
      }
    >
      <PagedList
        name={['ledger', who, filter]}
        read={(cursor) => client.listLedger({ ...who, kind: kinds, order: 'booked', cursor, limit: 12 })}
        keyOf={({ id }) => id}
        empty={t('No entries.', '暂无记录。')}
      >
        {(entry) => (
          <EntryRow {...props} entry={entry}>
            {entry.kind === 'excuse' && <WithdrawExcuse who={who} entry={entry} />}
            {(entry.kind === 'spend' || entry.kind === 'grant') && (
              <Refund who={who} entry={entry} balance={member.points} />
            )}
          </EntryRow>
        )}
      </PagedList>
    </Panel>
  );
}
