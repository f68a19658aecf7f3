import type { Schemas } from '@daymark/client';
import { Checkbox, NativeSelect, TextInput } from '@mantine/core';
import { useRef, useState, type ReactNode } from 'react';
import { useLanguage } from '../language';
import { goTo } from '../route';
import { RECIPES } from '../rules/recipes';
import { settingsOf } from '../rules/settings';
import { useSession } from '../session';
import { DialogButton, type Fields } from '../ui/dialog-button';
import { ZoneInput } from '../ui/zone-input';

/** Before a program's id, where the start is no recipe. */
const COPY = 'copy:';

export function NewProgram({ onDone }: { onDone: () => void }): ReactNode {
  const { t } = useLanguage();
  const { client } = useSession();
  const lastSent = useRef<Fields>(null);
  const settingsFor = async ({ text }: Fields): Promise<Schemas['ProgramBody']> => {
    const start = text('start');
    if (start.startsWith(COPY)) return settingsOf(await client.getProgram({ program: start.slice(COPY.length) }));
    return { ...RECIPES.find(({ id }) => id === start)?.settings, timeZone: text('timeZone') };
  };
  const create = async (fields: Fields): Promise<string> => {
    const program = fields.text('id').trim();
    // The same request would replace the rules of a program that exists. After a lost answer, it is this one.
    if ((await client.getOwnKey()).programs.includes(program)) {
      if (lastSent.current === fields) return program;
      throw new Error(t('A program has this id already.', '已有同名活动。'));
    }
    const body = { ...(await settingsFor(fields)), clock: fields.text('sandbox') ? new Date().toISOString() : null };
    lastSent.current = fields;
    await client.putProgram({ program, body });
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
        autoComplete="off"
        autoCapitalize="none"
        data-autofocus
      />
      <StartFields />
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

function StartFields(): ReactNode {
  const { t } = useLanguage();
  const { programs } = useSession();
  const [start, setStart] = useState('');
  const isCopy = start.startsWith(COPY);
  const starts = [
    { value: '', label: t('The default rules', '默认规则') },
    { group: t('A recipe', '模板'), items: RECIPES.map(({ id, name }) => ({ value: id, label: t(...name) })) },
    {
      group: t('The rules of a sandbox or a program', '复制沙盒或活动的规则'),
      items: programs.map((id) => ({ value: COPY + id, label: id })),
    },
  ];
  const hint = RECIPES.find(({ id }) => id === start)?.hint ?? [
    'Seven days in a row pay from 1 to 10 points.',
    '连签七天，每天 1 至 10 积分。',
  ];
  return (
    <>
      <NativeSelect
        name="start"
        label={t('Start from', '初始规则')}
        data={starts}
        value={start}
        onChange={({ target }) => setStart(target.value)}
        description={
          isCopy
            ? t(
                'All its rules, with its zone and dates, but no members, keys or webhooks.',
                '复制全部规则，含时区和起止日期；不含成员、密钥和 Webhook。',
              )
            : t(...hint)
        }
        inputWrapperOrder={['label', 'input', 'description']}
      />
      {!isCopy && (
        <ZoneInput name="timeZone" defaultValue={Intl.DateTimeFormat().resolvedOptions().timeZone} required />
      )}
    </>
  );
}
