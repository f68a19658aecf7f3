import { Group, TextInput, type TextInputProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import type { Fields } from './dialog-button';

/** Text, because a browser's number field turns with the mouse wheel and drops a typed comma. */
export function AmountInput(props: TextInputProps): ReactNode {
  const { t } = useLanguage();
  return (
    <TextInput
      inputMode="numeric"
      pattern="\s*\d+(\.0{1,2})?\s*"
      title={t('A whole number, in digits only', '请输入整数，仅限数字')}
      autoComplete="off"
      {...props}
    />
  );
}

export function ReasonInput(props: TextInputProps): ReactNode {
  const { t } = useLanguage();
  return (
    <TextInput
      name="reason"
      label={t('Reason', '原因')}
      description={t('The user can see it in their ledger.', '用户可在积分流水中看到。')}
      required
      maxLength={500}
      pattern=".*\S.*"
      {...props}
    />
  );
}

export function NoteInput(): ReactNode {
  const { t } = useLanguage();
  return (
    <TextInput
      name="note"
      label={t('Note', '备注')}
      description={t('For staff only, such as a ticket number.', '仅内部可见，例如工单号。')}
      maxLength={500}
    />
  );
}

export function noteOf({ text }: Fields): string | undefined {
  return text('note').trim() || undefined;
}

export function DaysInput({ from, to, ...bounds }: Record<'from' | 'to' | 'min' | 'max', string>): ReactNode {
  const { t } = useLanguage();
  return (
    <Group grow>
      <TextInput type="date" name="from" label={t('From', '开始')} defaultValue={from} required {...bounds} />
      <TextInput type="date" name="to" label={t('To', '结束')} defaultValue={to} required {...bounds} />
    </Group>
  );
}
