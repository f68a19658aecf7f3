import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { addDays } from '../../days';
import { useLanguage } from '../../language';
import { DialogButton, type Fields } from '../../ui/dialog-button';
import { DaysInput, NoteInput, noteOf, ReasonInput } from '../../ui/inputs';
import { useSendOnce } from '../../unconfirmed/send-once';
import type { MemberProps } from '../who';

interface Props extends MemberProps {
  readonly label: string;
  readonly from: string;
  readonly to: string;
  readonly isSmall?: boolean;
}

export function Excuse({ who, member: { firstDay, today }, label, from, to, isSmall }: Props): ReactNode {
  const { t, days } = useLanguage();
  const sendOnce = useSendOnce();
  const excuse = (fields: Fields): Promise<void> => {
    const { text } = fields;
    const body = { from: text('from'), to: text('to'), reason: text('reason'), note: noteOf(fields) };
    return sendOnce('addExcuse', { ...who, body }, `${t('Excuse', '豁免')} ${days(body.from, body.to)}`);
  };
  return (
    <DialogButton label={label} button={isSmall ? { size: 'compact-xs' } : {}} submit={excuse}>
      <Text size="sm">
        {t(
          'Past days restore a streak, and future days pause it. They add no days.',
          '豁免过去的日期可恢复连签，豁免未来的日期可暂停连签。豁免不增加天数。',
        )}
      </Text>
      {/* A day beyond these bounds is far more likely a mistyped year. */}
      <DaysInput from={from} to={to} min={addDays(firstDay ?? today, -31)} max={addDays(today, 366)} />
      <ReasonInput />
      <NoteInput />
    </DialogButton>
  );
}
