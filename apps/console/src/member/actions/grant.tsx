import { NativeSelect } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useLanguage } from '../../language';
import { useSession } from '../../session';
import { DialogButton, type Fields } from '../../ui/dialog-button';
import { AmountInput, NoteInput, noteOf, ReasonInput } from '../../ui/inputs';
import { useSendOnce } from '../../unconfirmed/send-once';
import type { MemberProps } from '../who';

/** Gives points, a freeze or cards. With a key that may, a second button takes points. */
export function Grant({ who, member }: MemberProps): ReactNode {
  const { t, number } = useLanguage();
  const { may } = useSession();
  const sendOnce = useSendOnce();
  const changePoints = (fields: Fields, sign: 1 | -1): Promise<void> => {
    const body = { amount: sign * Number(fields.text('amount')), reason: fields.text('reason'), note: noteOf(fields) };
    const points = `${sign > 0 ? '+' : ''}${number(body.amount)} ${t('points', '积分')}`;
    return sendOnce('changePoints', { ...who, body }, `${points} · ${body.reason}`);
  };
  const grant = (fields: Fields): Promise<void> => {
    const [gift, count, note] = [fields.text('gift'), Number(fields.text('amount')), noteOf(fields)];
    if (gift === 'points') return changePoints(fields, 1);
    return gift === 'freeze'
      ? sendOnce('addFreeze', { ...who, body: { free: true, note } }, t('Freezes +1', '保护卡 +1'))
      : sendOnce('giveMakeUpCards', { ...who, body: { count, note } }, `${t('Make-up cards', '补签卡')} +${count}`);
  };
  return (
    <>
      <DialogButton label={t('Grant', '发放')} submit={grant}>
        <GiftFields />
      </DialogButton>
      {may('user:write') && (
        <DialogButton label={t('Take points', '扣除积分')} submit={(fields) => changePoints(fields, -1)}>
          <AmountInput
            name="amount"
            label={t('Amount', '数量')}
            description={t(`The member has ${number(member.points)}.`, `该成员现有 ${number(member.points)} 积分。`)}
            required
            data-autofocus
          />
          <ReasonInput />
          <NoteInput />
        </DialogButton>
      )}
    </>
  );
}

function GiftFields(): ReactNode {
  const { t, number } = useLanguage();
  const { maxGrant } = useSession();
  const [gift, setGift] = useState(maxGrant === 0 ? 'freeze' : 'points');
  const gifts = [
    ...(maxGrant === 0 ? [] : [{ value: 'points', label: t('Points', '积分') }]),
    { value: 'freeze', label: t('A freeze', '一张保护卡') },
    { value: 'cards', label: t('Make-up cards', '补签卡') },
  ];
  const limit =
    maxGrant !== null &&
    t(`Your key gives up to ${number(maxGrant)} at a time.`, `你的密钥每次最多发放 ${number(maxGrant)} 积分。`);
  return (
    <>
      <NativeSelect
        name="gift"
        label={t('What', '类型')}
        data={gifts}
        value={gift}
        onChange={({ target }) => setGift(target.value)}
      />
      {gift !== 'freeze' && (
        <AmountInput name="amount" label={t('Amount', '数量')} description={gift === 'points' && limit} required />
      )}
      {gift === 'points' && <ReasonInput />}
      <NoteInput />
    </>
  );
}
