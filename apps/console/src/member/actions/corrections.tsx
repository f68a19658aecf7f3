import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage } from '../../language';
import { useSession } from '../../session';
import { DialogButton, type Fields } from '../../ui/dialog-button';
import { ZoneInput } from '../../ui/zone-input';
import type { MemberProps } from '../who';

export function Undo({ who, member: { today, checkedInToday } }: MemberProps): ReactNode {
  const { t, date } = useLanguage();
  const { client } = useSession();
  return (
    <DialogButton
      label={t('Undo check-in', '撤销签到')}
      button={{ disabled: !checkedInToday }}
      submit={({ text }) => client.undoCheckIn({ ...who, day: text('day') })}
    >
      <input type="hidden" name="day" value={today} />
      <Text size="sm">
        {t(
          `This takes back the check-in of ${date(today)} and its daily reward. Bonuses and items stay, and the user can check in again.`,
          `将撤销${date(today)}的签到并收回每日奖励。额外奖励和奖品保留，用户可以重新签到。`,
        )}
      </Text>
    </DialogButton>
  );
}

export function ChangeZone({ who, member: { timeZone } }: MemberProps): ReactNode {
  const { t } = useLanguage();
  const { client } = useSession();
  const move = async ({ text }: Fields): Promise<void> => {
    const [was, wanted] = [text('was'), text('timeZone').trim()];
    const moved = await client.setTimeZone({ ...who, body: { timeZone: wanted } });
    // The service passes over a move that comes too soon, and answers as usual.
    if (moved.timeZone !== was || wanted.toLowerCase() === was.toLowerCase()) return;
    throw new Error(
      t(
        `The member stays in ${was}, since a zone changes only once in 12 hours.`,
        `时区 12 小时内只能切换一次，该成员仍在 ${was}。`,
      ),
    );
  };
  return (
    <DialogButton label={t('Change zone', '切换时区')} submit={move}>
      <input type="hidden" name="was" value={timeZone} />
      <Text size="sm">
        {t(
          `The member is in ${timeZone}. Recorded days stay as they are. Your app can move the member again with a check-in.`,
          `该成员目前在 ${timeZone}。已有的签到日期不变。你的应用在签到时仍可再次切换其时区。`,
        )}
      </Text>
      <ZoneInput name="timeZone" required />
    </DialogButton>
  );
}
