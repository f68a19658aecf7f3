import type { Schemas } from '@daymark/client';
import { MultiSelect, NativeSelect, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useLanguage } from '../language';
import { useSession } from '../session';
import { DialogButton, type Fields } from '../ui/dialog-button';
import { AmountInput } from '../ui/inputs';
import { Secret } from '../ui/secret';
import { ACCESS_MEANINGS, ACCESS_NAMES, type Access } from './access';

export function NewKey(): ReactNode {
  const { t } = useLanguage();
  const { client } = useSession();
  const create = async ({ text, list }: Fields): Promise<Schemas['NewKeyAnswer']> => {
    const name = text('name').trim();
    // The answer that held its secret may have been lost.
    if ((await client.listKeys()).items.some((key) => key.name === name)) {
      throw new Error(
        t(
          'A key has this name already. If you did not get its secret, revoke it and create it again.',
          '已有同名密钥。如果你没有拿到它的密钥内容，请先吊销再重新创建。',
        ),
      );
    }
    return client.createKey({
      body: {
        name,
        access: text('access') as Access,
        programs: text('programs') ? list('programs') : null,
        maxGrant: text('maxGrant') ? Number(text('maxGrant')) : null,
        expiresAt: text('expiresAt') ? new Date(text('expiresAt')).toISOString() : null,
      },
    });
  };
  return (
    <DialogButton
      label={t('Create key', '创建密钥')}
      button={{ variant: 'filled' }}
      submit={create}
      showResult={({ key }) => <Secret value={key} />}
    >
      <KeyFields />
    </DialogButton>
  );
}

function KeyFields(): ReactNode {
  const { t } = useLanguage();
  const { programs } = useSession();
  const [access, setAccess] = useState<Access>('full');
  const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
  return (
    <>
      <TextInput
        name="name"
        label={t('Name', '名称')}
        description={t('The ledger and the audit log show it.', '会显示在积分流水和审计日志中。')}
        required
        maxLength={40}
        data-autofocus
      />
      <NativeSelect
        name="access"
        label={t('Access', '权限')}
        description={t(...ACCESS_MEANINGS[access])}
        data={Object.entries(ACCESS_NAMES).map(([value, name]) => ({ value, label: t(...name) }))}
        value={access}
        onChange={({ target }) => setAccess(target.value as Access)}
      />
      <MultiSelect name="programs" label={t('Only these programs', '仅限这些活动')} data={programs} />
      {access !== 'read' && (
        <AmountInput
          name="maxGrant"
          label={t('Most points at a time', '单次发放上限')}
          placeholder={access === 'support' ? t('Gives nothing', '不能发放') : t('No limit', '不限')}
          description={access === 'manage' && t('A key with a limit cannot import.', '设有上限的密钥不能导入。')}
        />
      )}
      <TextInput
        type="datetime-local"
        name="expiresAt"
        max="9999-12-31T00:00"
        label={t('Expires', '到期时间')}
        description={t(`In ${timeZone}. Leave it empty for never.`, `时区 ${timeZone}，留空则永不过期。`)}
      />
    </>
  );
}
