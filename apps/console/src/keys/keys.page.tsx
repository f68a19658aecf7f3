import { Badge, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useLanguage } from '../language';
import { useSession } from '../session';
import { DialogButton } from '../ui/dialog-button';
import { Page, Panel } from '../ui/layout';
import { PagedList, Row } from '../ui/paged-list';
import { ACCESS_NAMES } from './access';
import { NewKey } from './new-key';

export function KeysPage(): ReactNode {
  const { t, number, instant } = useLanguage();
  const { client } = useSession();
  const [openedAt] = useState(Date.now);
  return (
    <Page
      title={t('Keys', '密钥')}
      hint={t(
        "For your app's backend, and for support staff to sign in here. Never put one in a page.",
        '供应用后端使用，客服也可用它登录控制台。切勿放入网页。',
      )}
      actions={<NewKey />}
    >
      <Panel title={t('Server keys', '服务端密钥')}>
        <PagedList
          name={['keys']}
          read={(cursor) => client.listKeys({ cursor })}
          keyOf={({ id }) => id}
          empty={t('No keys yet.', '还没有密钥。')}
        >
          {({ id, name, access, programs, maxGrant, expiresAt, createdAt }) => (
            <Row
              title={name}
              details={[
                programs?.join(', ') ?? t('All programs', '所有活动'),
                maxGrant !== null &&
                  t(`up to ${number(maxGrant)} points at a time`, `单次最多发放 ${number(maxGrant)} 积分`),
                `${t('created', '创建于')} ${instant(createdAt)}`,
                expiresAt && `${t('valid until', '有效期至')} ${instant(expiresAt)}`,
              ]}
            >
              {expiresAt !== null && Date.parse(expiresAt) <= openedAt && (
                <Badge color="red">{t('Expired', '已过期')}</Badge>
              )}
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
