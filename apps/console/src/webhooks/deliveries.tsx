import type { Schemas } from '@daymark/client';
import { Badge, Button, SegmentedControl } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useLanguage } from '../language';
import { LIVE, useChange } from '../queries';
import { useSession } from '../session';
import { Failure } from '../ui/failure';
import { PagedList, Row } from '../ui/paged-list';

type State = Schemas['DeliveryAnswer']['state'];

const STATES: Record<State, { name: [string, string]; color: string }> = {
  pending: { name: ['Pending', '待发送'], color: 'flame' },
  succeeded: { name: ['Delivered', '已送达'], color: 'teal' },
  failed: { name: ['Failed', '失败'], color: 'red' },
};

export function Deliveries({ program, id }: { program: string; id: string }): ReactNode {
  const { t, instant } = useLanguage();
  const { client } = useSession();
  const [filter, setFilter] = useState('all');
  const state = filter === 'all' ? undefined : (filter as State);
  const resend = useChange((eventId: string) => client.resendEvent({ program, id, body: { eventId } }));
  const filters = [
    { value: 'all', label: t('All', '全部') },
    ...Object.entries(STATES).map(([value, { name }]) => ({ value, label: t(...name) })),
  ];
  return (
    <>
      <SegmentedControl size="xs" w="max-content" data={filters} value={filter} onChange={setFilter} />
      <Failure error={resend.error} />
      <PagedList
        name={['deliveries', id, state]}
        read={(cursor) => client.listDeliveries({ program, id, state, cursor, limit: 10 })}
        keyOf={({ event }) => event.id}
        refreshMs={() => LIVE.refetchInterval}
        empty={t('No deliveries.', '暂无推送记录。')}
      >
        {({ event, state, attempts, status, error, lastAttemptAt, nextAttemptAt }) => (
          <Row
            title={`${event.type} · ${event.userId}`}
            details={[
              lastAttemptAt && instant(lastAttemptAt),
              status === null ? error : `HTTP ${status}`,
              attempts > 1 && t(`${attempts} attempts`, `已尝试 ${attempts} 次`),
              nextAttemptAt && `${t('next at', '下次')} ${instant(nextAttemptAt)}`,
            ]}
          >
            <Badge color={STATES[state].color}>{t(...STATES[state].name)}</Badge>
            <Button variant="subtle" size="compact-xs" onClick={() => resend.mutate(event.id)}>
              {t('Send again', '重新发送')}
            </Button>
          </Row>
        )}
      </PagedList>
    </>
  );
}
