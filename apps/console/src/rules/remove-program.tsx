import { Group, Text, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import { goTo } from '../route';
import { useSession } from '../session';
import { DialogButton, type Fields } from '../ui/dialog-button';
import { keepEdit } from './draft/unsaved';

export function RemoveProgram({ program }: { program: string }): ReactNode {
  const { t } = useLanguage();
  const { client } = useSession();
  const remove = async ({ text }: Fields): Promise<void> => {
    await client.removeProgram({ program, confirm: text('confirm') });
    keepEdit(program, undefined);
    goTo({ program: '' });
  };
  return (
    <Group>
      <DialogButton label={t('Remove program', '删除活动')} isDestructive submit={remove}>
        <Text size="sm">
          {t('This removes all its members, days and points for good.', '将永久删除该活动的所有成员、签到和积分。')}
        </Text>
        <TextInput
          name="confirm"
          label={t(`Type ${program} to confirm`, `输入 ${program} 以确认`)}
          required
          autoComplete="off"
          data-autofocus
        />
      </DialogButton>
    </Group>
  );
}
