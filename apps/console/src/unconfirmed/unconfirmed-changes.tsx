import { Alert, Button, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import { useChange } from '../queries';
import { useSession } from '../session';
import { Failure } from '../ui/failure';
import { send } from './send-once';
import { unconfirmed, useUnconfirmed, type Unconfirmed } from './store';

export function UnconfirmedChanges(): ReactNode {
  const { t } = useLanguage();
  const { client } = useSession();
  const resend = useChange((change: Unconfirmed) => send(client, change));
  const changes = useUnconfirmed().filter(({ isOnItsWay }) => !isOnItsWay);
  const forget = (change: Unconfirmed): void => {
    unconfirmed.forget(change);
    resend.reset();
  };
  return (
    <>
      {changes.map((change) => (
        <Alert key={change.idempotencyKey} color="yellow" title={t('This may have gone through', '此操作可能已经生效')}>
          <Text size="sm" className="users-text" fw={600}>
            {[change.input.program, change.input.userId, change.summary].filter(Boolean).join(' · ')}
          </Text>
          <Text size="sm">
            {t(
              'It was sent, and not confirmed. Send it again to be sure: it counts only once.',
              '请求已发出，但未得到确认。可放心重新发送，它只会生效一次。',
            )}
          </Text>
          <Group gap="xs" mt="xs">
            <Button size="xs" loading={resend.isPending} onClick={() => resend.mutate(change)}>
              {t('Send again', '重新发送')}
            </Button>
            <Button size="xs" variant="default" disabled={resend.isPending} onClick={() => forget(change)}>
              {t('I have checked it myself', '我已自行核实')}
            </Button>
          </Group>
        </Alert>
      ))}
      <Failure error={resend.error} />
    </>
  );
}
