import type { Schemas } from '@daymark/client';
import { Group, MultiSelect, Text, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import { LIVE, useApi } from '../queries';
import { useSession } from '../session';
import type { PageProps } from '../shell/pages';
import { DialogButton, type Fields } from '../ui/dialog-button';
import { AmountInput } from '../ui/inputs';
import { Empty, Page, Panel } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { Secret } from '../ui/secret';
import { Deliveries } from './deliveries';
import { Standing } from './standing';

type EventType = Schemas['Event']['type'];

const EVENT_TYPES: EventType[] = [
  'check_in',
  'reward.paid',
  'ledger.entry',
  'freeze.used',
  'freeze.earned',
  'streak.broken',
  'streak.at_risk',
  'streak.restored',
  'points.expiring',
];

function bodyOf({ text, list }: Fields): Schemas['WebhookBody'] {
  const amount = (name: string): number | undefined => (text(name) ? Number(text(name)) : undefined);
  return {
    url: text('url'),
    types: text('types') ? (list('types') as EventType[]) : null,
    batchSize: amount('batchSize'),
    maxInFlight: amount('maxInFlight'),
  };
}

function WebhookFields({ url, types, batchSize, maxInFlight }: Partial<Schemas['WebhookBody']>): ReactNode {
  const { t } = useLanguage();
  return (
    <>
      <TextInput
        type="url"
        name="url"
        label="URL"
        defaultValue={url}
        placeholder="https://app.example.com/daymark"
        required
        data-autofocus
      />
      <MultiSelect
        name="types"
        label={t('Only these events', '仅限这些事件')}
        data={EVENT_TYPES}
        description={t('Choose none to get them all.', '不选则推送所有事件。')}
        defaultValue={types ?? []}
      />
      <AmountInput
        name="batchSize"
        label={t('Events in a request', '每次请求的事件数')}
        description={t('Above 1, your app gets them as a list.', '大于 1 时，应用收到的是事件列表。')}
        defaultValue={batchSize}
        placeholder="1"
      />
      <AmountInput
        name="maxInFlight"
        label={t('Requests at once, from each replica', '每个实例的并发请求数')}
        defaultValue={maxInFlight}
        placeholder="256"
      />
    </>
  );
}

export function WebhooksPage({ program }: PageProps): ReactNode {
  const { t } = useLanguage();
  const { client } = useSession();
  const create = async (fields: Fields): Promise<Schemas['NewWebhookAnswer']> => {
    const body = bodyOf(fields);
    // The answer that held its secret may have been lost, and a twin would get every event too.
    const { items } = await client.listWebhooks({ program });
    if (items.some(({ url, types }) => url === new URL(body.url).href && String(types) === String(body.types))) {
      throw new Error(
        t(
          'This webhook exists already. If you did not get its secret, remove it and add it again.',
          '该 Webhook 已存在。如果你没有拿到它的密钥，请先删除再重新添加。',
        ),
      );
    }
    return client.createWebhook({ program, body });
  };
  const adding = (
    <DialogButton<Schemas['NewWebhookAnswer']>
      label={t('Add webhook', '添加 Webhook')}
      button={{ variant: 'filled' }}
      showResult={({ secret }) => <Secret value={secret} />}
      submit={create}
    >
      <WebhookFields />
    </DialogButton>
  );
  const panelOf = ({ id, ...webhook }: Schemas['WebhookAnswer']): ReactNode => (
    <Panel
      key={id}
      title={webhook.url}
      hint={webhook.types?.join(', ') ?? t('All events', '所有事件')}
      actions={
        <Group gap="xs">
          <DialogButton
            label={t('Edit', '编辑')}
            button={{ size: 'xs' }}
            submit={(fields) => client.replaceWebhook({ program, id, body: bodyOf(fields) })}
          >
            <WebhookFields {...webhook} />
          </DialogButton>
          <DialogButton
            label={t('Remove', '删除')}
            isDestructive
            button={{ size: 'xs' }}
            submit={() => client.removeWebhook({ program, id })}
          >
            <Text size="sm">
              {t('Events that it has not received yet are not sent.', '尚未送达的事件将不再发送。')}
            </Text>
          </DialogButton>
        </Group>
      }
    >
      <Standing webhook={{ id, ...webhook }} />
      <Deliveries program={program} id={id} pausedUntil={webhook.pausedUntil} />
    </Panel>
  );
  return (
    <Page
      title={t('Webhooks', 'Webhook')}
      hint={t(
        'Daymark posts each event to your app, signed, and retries for a day.',
        'Daymark 会把每个事件签名后推送给你的应用，失败时重试一天。',
      )}
      actions={adding}
    >
      <Loaded query={useApi('listWebhooks', { program }, LIVE)}>
        {({ items }) =>
          items.length === 0 ? <Empty>{t('No webhooks yet.', '还没有 Webhook。')}</Empty> : items.map(panelOf)
        }
      </Loaded>
    </Page>
  );
}
