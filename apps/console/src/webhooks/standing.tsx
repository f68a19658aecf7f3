import type { Schemas } from '@daymark/client';
import { Alert, Badge, Group } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';

/** A few seconds are normal under load. */
const BEHIND_SECONDS = 60;

/** How well a webhook keeps up. */
export function Standing({ webhook }: { webhook: Schemas['WebhookAnswer'] }): ReactNode {
  const { t, number, instant } = useLanguage();
  const { disabled, pausedUntil, lagSeconds, failuresInRow, failedEvents } = webhook;
  const [backlog, failed] = [number(webhook.backlog), number(failedEvents)];
  const minutes = number(Math.round(lagSeconds / 60));
  const paused = pausedUntil && instant(pausedUntil);
  return (
    <>
      {disabled && (
        <Alert color="red" title={t('Stopped', '已停用')}>
          {t(
            'Your app answered 410 Gone. Edit and save the webhook to start it again.',
            '你的应用返回了 410 Gone。编辑并保存该 Webhook 即可重新启用。',
          )}
        </Alert>
      )}
      <Group gap="xs">
        <Badge color="gray">{t(`Waiting events: ${backlog}`, `待推送事件 ${backlog} 个`)}</Badge>
        {lagSeconds >= BEHIND_SECONDS && (
          <Badge color="flame">{t(`${minutes} min behind`, `落后 ${minutes} 分钟`)}</Badge>
        )}
        {paused && <Badge color="flame">{t(`Paused by your app until ${paused}`, `应用要求暂停至 ${paused}`)}</Badge>}
        {failuresInRow > 0 && (
          <Badge color="red">{t(`Failures in a row: ${failuresInRow}`, `连续失败 ${failuresInRow} 次`)}</Badge>
        )}
        {failedEvents > 0 && <Badge color="red">{t(`Events given up: ${failed}`, `已放弃事件 ${failed} 个`)}</Badge>}
      </Group>
    </>
  );
}
