import { Checkbox, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import { goTo } from '../route';
import { useSession } from '../session';
import { DialogButton, type Fields } from '../ui/dialog-button';
import { ZoneInput } from '../ui/zone-input';

export function NewProgram({ onDone }: { onDone: () => void }): ReactNode {
  const { t } = useLanguage();
  const { client } = useSession();
  const create = async ({ text }: Fields): Promise<string> => {
    const program = text('id');
    // The same request would replace the rules of a program that exists.
    if ((await client.getOwnKey()).programs.includes(program))
      throw new Error(t('A program has this id already.', '已有同名活动。'));
    const clock = text('sandbox') ? new Date().toISOString() : null;
    await client.putProgram({ program, body: { timeZone: text('timeZone'), clock } });
    return program;
  };
  const open = (program: string): void => {
    goTo({ program, page: 'rules' });
    onDone();
  };
  return (
    <DialogButton label={t('New program', '新建活动')} button={{ size: 'xs' }} submit={create} onDone={open}>
      <TextInput
        name="id"
        label={t('Id', '标识')}
        description={t('Lower-case letters, digits and hyphens', '小写字母、数字和连字符')}
        required
        data-autofocus
      />
      <ZoneInput name="timeZone" defaultValue={Intl.DateTimeFormat().resolvedOptions().timeZone} required />
      <Checkbox
        name="sandbox"
        label={t('Sandbox', '沙盒')}
        description={t(
          'Its clock stands still until you move it, so you can try a month in a minute.',
          '时钟只在你拨动时前进，一分钟就能试完一个月。',
        )}
      />
    </DialogButton>
  );
}
