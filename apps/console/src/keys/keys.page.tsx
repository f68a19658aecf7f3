import type { Schemas } from '@daymark/client';
import { Badge, MultiSelect, NativeSelect, Text, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import { useSession } from '../session';
import { DialogButton, type Fields } from '../ui/dialog-button';
import { Page, Panel } from '../ui/layout';
import { PagedList, Row } from '../ui/paged-list';
import { Secret } from '../ui/secret';

type Access = Schemas['ServerKey']['access'];

const ACCESS_NAMES: Record<Access, [string, string]> = {
  full: ['Full access', '完全访问'],
  manage: ['Full access, settings, jobs and webhooks', '完全访问，并可管理规则、任务和 Webhook'],
  support: ['Read and excuse', '只读和豁免'],
  read: ['Read only', '只读'],
};

export function KeysPage(): ReactNode {
  const { t, instant } = useLanguage();
  const { client, programs } = useSession();
  const all = t('All programs', '所有活动');
  const create = ({ text, list }: Fields): Promise<Schemas['NewKeyAnswer']> =>
    client.createKey({
      body: {
        name: text('name'),
        access: text('access') as Access,
        programs: text('programs') ? list('programs') : null,
      },
    });
  const adding = (
    <DialogButton
      label={t('Create key', '创建密钥')}
      button={{ variant: 'filled' }}
      submit={create}
      showResult={({ key }) => <Secret value={key} />}
    >
      <TextInput
        name="name"
        label={t('Name', '名称')}
        description={t('The ledger shows it beside what the key did.', '会显示在该密钥产生的积分流水中。')}
        required
        data-autofocus
      />
      <NativeSelect
        name="access"
        label={t('Access', '权限')}
        data={Object.entries(ACCESS_NAMES).map(([value, name]) => ({ value, label: t(...name) }))}
      />
      <MultiSelect name="programs" label={t('Only these programs', '仅限这些活动')} data={programs} />
    </DialogButton>
  );
  return (
    <Page
      title={t('Keys', '密钥')}
      hint={t(
        "For your app's backend, and for support staff to sign in here. Never put one in a page.",
        '供应用后端使用，客服也可用它登录控制台。切勿放入网页。',
      )}
      actions={adding}
    >
      <Panel title={t('Server keys', '服务端密钥')}>
        <PagedList
          name={['keys']}
          read={(cursor) => client.listKeys({ cursor })}
          keyOf={({ id }) => id}
          empty={t('No keys yet.', '还没有密钥。')}
        >
          {({ id, name, access, programs, createdAt }) => (
            <Row title={name} details={[programs?.join(', ') ?? all, instant(createdAt)]}>
              <Badge color="gray">{t(...ACCESS_NAMES[access])}</Badge>
              <DialogButton
                label={t('Revoke', '吊销')}
                isDestructive
                button={{ size: 'xs' }}
                submit={() => client.revokeKey({ id })}
              >
                <Text size="sm">
                  {t(
                    `"${name}" and the user tokens that it minted stop working at once.`,
                    `“${name}”及其签发的用户令牌将立即失效。`,
                  )}
                </Text>
              </DialogButton>
            </Row>
          )}
        </PagedList>
      </Panel>
    </Page>
  );
}
