import { Button, Checkbox, Group, NativeSelect, Text, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { addDays } from '../days';
import { useLanguage } from '../language';
import { useApi } from '../queries';
import { useSession } from '../session';
import { DialogButton, type Fields } from '../ui/dialog-button';
import { download } from '../ui/download';
import { Failure } from '../ui/failure';
import type { Who } from './who';

export function SupportActions({
  who,
  today,
  firstDay,
}: {
  who: Who;
  today: string;
  firstDay: string | null;
}): ReactNode {
  const { t } = useLanguage();
  const { client, may } = useSession();
  const { missedDay = addDays(today, -1), missedThrough = missedDay } = useApi('getLastEnding', who).data?.ending ?? {};
  // A day beyond these is far more likely a mistyped year.
  const plausible = { min: addDays(firstDay ?? today, -31), max: addDays(today, 366) };
  const exporting = useMutation({
    mutationFn: () => client.exportMember(who),
    onSuccess: (member) => download(`${who.program}-member.json`, new Blob([JSON.stringify(member, null, 2)])),
  });
  const erase = ({ text }: Fields): Promise<void> =>
    text('confirm') === who.userId
      ? client.eraseMember(who)
      : Promise.reject(new Error(t('That is another id.', 'ID 不一致。')));

  return (
    <>
      <Group gap="xs">
        {may('server:excuse') && (
          <DialogButton
            label={t('Excuse days', '豁免日期')}
            submit={({ text }, once) =>
              client.addExcuse({ ...who, body: { from: text('from'), to: text('to'), reason: text('reason') } }, once)
            }
          >
            <Text size="sm">
              {t(
                'Past days restore a streak, and future days pause it. They add no days.',
                '豁免过去的日期可恢复连签，豁免未来的日期可暂停连签。豁免不增加天数。',
              )}
            </Text>
            <Group grow>
              <TextInput
                type="date"
                {...plausible}
                name="from"
                label={t('From', '开始')}
                defaultValue={missedDay}
                required
              />
              <TextInput
                type="date"
                {...plausible}
                name="to"
                label={t('To', '结束')}
                defaultValue={missedThrough}
                required
              />
            </Group>
            <ReasonInput />
          </DialogButton>
        )}
        {may('server:write') && (
          <>
            <DialogButton
              label={t('Make up a day', '补签')}
              submit={({ text }, once) =>
                client.makeUp({ ...who, body: { day: text('day'), free: text('free') !== '' } }, once)
              }
            >
              <TextInput
                type="date"
                min={plausible.min}
                max={addDays(today, -1)}
                name="day"
                label={t('Day', '日期')}
                defaultValue={missedDay}
                required
              />
              <Checkbox
                name="free"
                defaultChecked
                label={t('Free: no price, window or quota', '免费：不扣积分，不受期限和次数限制')}
              />
            </DialogButton>
            <Grant who={who} />
          </>
        )}
        <Button variant="default" loading={exporting.isPending} onClick={() => exporting.mutate()}>
          {t('Export', '导出')}
        </Button>
        {may('server:write') && (
          <DialogButton label={t('Erase', '删除')} isDestructive submit={erase}>
            <Text size="sm">
              {t(
                'This removes the days, the points and the events of this member for good.',
                '将永久删除该成员的签到、积分和事件，无法恢复。',
              )}
            </Text>
            <TextInput
              name="confirm"
              label={t('Type the user id', '请输入用户 ID')}
              required
              autoComplete="off"
              data-autofocus
            />
          </DialogButton>
        )}
      </Group>
      <Failure error={exporting.error} />
    </>
  );
}

function ReasonInput(): ReactNode {
  const { t } = useLanguage();
  return (
    <TextInput
      name="reason"
      label={t('Reason', '原因')}
      description={t('The user can see it in their ledger.', '用户可在积分流水中看到。')}
      required
      maxLength={500}
      pattern=".*\S.*"
    />
  );
}

function Grant({ who }: { who: Who }): ReactNode {
  const { t } = useLanguage();
  const { client } = useSession();
  const [gift, setGift] = useState('points');
  const gifts = [
    { value: 'points', label: t('Points', '积分') },
    { value: 'freeze', label: t('A freeze', '一张保护卡') },
    { value: 'cards', label: t('Make-up cards', '补签卡') },
  ];
  const grant = ({ text }: Fields, once: { idempotencyKey: string }): Promise<unknown> => {
    const amount = Number(text('amount'));
    if (gift === 'freeze') return client.addFreeze({ ...who, body: { free: true } }, once);
    if (gift === 'cards') return client.giveMakeUpCards({ ...who, body: { count: amount } }, once);
    return client.changePoints({ ...who, body: { amount, reason: text('reason') } }, once);
  };
  return (
    <DialogButton label={t('Grant', '发放')} submit={grant}>
      <NativeSelect
        label={t('What', '类型')}
        data={gifts}
        value={gift}
        onChange={({ target }) => setGift(target.value)}
      />
      {gift !== 'freeze' && (
        <TextInput
          type="number"
          name="amount"
          label={t('Amount', '数量')}
          min={gift === 'points' ? undefined : 1}
          required
          description={gift === 'points' && t('A negative amount takes points away.', '负数表示扣除。')}
        />
      )}
      {gift === 'points' && <ReasonInput />}
    </DialogButton>
  );
}
