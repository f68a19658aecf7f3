import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import { useSession } from '../session';
import { DialogButton } from '../ui/dialog-button';
import { Panel } from '../ui/layout';
import { PagedList } from '../ui/paged-list';
import { EntryRow } from './entry-row';
import type { Who } from './who';

export function Ledger({ who, timeZone }: { who: Who; timeZone: string }): ReactNode {
  const { t } = useLanguage();
  const { client, may } = useSession();
  return (
    <Panel title={t('Ledger', '积分流水')}>
      <PagedList
        name={['ledger', who]}
        read={(cursor) => client.listLedger({ ...who, cursor, limit: 12 })}
        keyOf={({ id }) => id}
        empty={t('No entries.', '暂无记录。')}
      >
        {(entry) => (
          <EntryRow entry={entry} timeZone={timeZone}>
            {entry.kind === 'excuse' && may('server:excuse') && (
              <DialogButton
                label={t('Take back', '撤回')}
                isDestructive
                button={{ size: 'compact-xs' }}
                submit={() => client.withdrawExcuse({ ...who, entryId: entry.id })}
              >
                <Text size="sm">
                  {t(
                    'Its days count as missed again, which can end the streak.',
                    '这些日期将重新算作漏签，可能导致连签中断。',
                  )}
                </Text>
              </DialogButton>
            )}
          </EntryRow>
        )}
      </PagedList>
    </Panel>
  );
}
