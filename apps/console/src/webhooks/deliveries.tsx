import type { Input, Schemas } from '@daymark/client';
import { Badge, Button, SegmentedControl } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useLanguage } from '../language';
import { LIVE, useChange } from '../queries';
import { useSession } from '../session';
import { Failure } from '../ui/failure';
import { PagedList, Row } from '../ui/paged-list';

/** A delivery is pending through a day of failed attempts, so "Failed" takes in those too. */
const FILTERS = {
  all: ['All', '全部'],
  failing: ['Failed', '失败'],
  pending: ['Pending', '待送达'],
  succeeded: ['Delivered', '已送达'],
} satisfies Record<string, [string, string]>;

function Verdict({ state, attempts }: Pick<Schemas['DeliveryAnswer'], 'state' | 'attempts'>): ReactNode {
  const { t } = useLanguage();
  if (state === 'succeeded') return <Badge color="teal">{t(...FILTERS.succeeded)}</Badge>;
  if (state === 'failed') return <Badge color="red">{t('Failed, given up', '失败，已放弃')}</Badge>;
  if (attempts > 0) return <Badge color="flame">{t('Failed, will retry', '失败，将重试')}</Badge>;
  return <Badge color="gray">{t(...FILTERS.pending)}</Badge>;
}

interface Props extends Pick<Schemas['WebhookAnswer'], 'id' | 'pausedUntil'> {
  readonly program: string;
}

export function Deliveries({ program, id, pausedUntil }: Props): ReactNode {
  const { t, instant } = useLanguage();
  const { client } = useSession();
  const [filter, setFilter] = useState('all');
  const state = filter === 'all' ? undefined : (filter as Input<'listDeliveries'>['state']);
  const resend = useChange((eventId: string) => client.resendEvent({ program, id, body: { eventId } }));
  const filters = Object.entries(FILTERS).map(([value, name]) => ({ value, label: t(...name) }));
  const afterPause = (due: string): string =>
    pausedUntil && Date.parse(pausedUntil) > Date.parse(due) ? pausedUntil : due;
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
              status === null ? error && `${t('No answer: ', '没有响应：')}${error}` : `HTTP ${status}`,
              attempts > 1 && t(`${attempts} attempts`, `已尝试 ${attempts} 次`),
              nextAttemptAt && `${t('next at', '下次')} ${instant(afterPause(nextAttemptAt))}`,
            ]}
          >
            <Verdict state={state} attempts={attempts} />
            <Button
              variant="subtle"
              size="compact-xs"
              loading={resend.isPending && resend.variables === event.id}
              onClick={() => resend.mutate(event.id)}
            >
              {t('Send again', '重新发送')}
            </Button>
          </Row>
        )}
      </PagedList>
    </>
  );
}
