import type { Schemas } from '@daymark/client';
import { Radio, Stack, Text, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { addDays } from '../../days';
import { useLanguage } from '../../language';
import { useApi } from '../../queries';
import { useSession } from '../../session';
import { lengthOf } from '../../streak-length';
import { DialogButton, type Fields } from '../../ui/dialog-button';
import { NoteInput, noteOf, ReasonInput } from '../../ui/inputs';
import { useSendOnce } from '../../unconfirmed/send-once';
import type { MemberProps } from '../who';

export function MakeUp({ missedDay, ...props }: MemberProps & { missedDay: string }): ReactNode {
  const { t, date } = useLanguage();
  const sendOnce = useSendOnce();
  const { who, member, settings } = props;
  const makeUp = (fields: Fields): Promise<void> => {
    const body = { day: fields.text('day'), ...paymentOf(fields) };
    return sendOnce('makeUp', { ...who, body }, `${t('Make up', '补签')} ${date(body.day)}`);
  };
  return (
    <DialogButton label={t('Make up a day', '补签')} submit={makeUp}>
      <TextInput
        type="date"
        min={addDays(member.firstDay ?? member.today, -31)}
        max={addDays(member.today, -1)}
        name="day"
        label={t('Day', '日期')}
        defaultValue={missedDay}
        required
      />
      <PaymentFields {...props} cost={{ days: 1, price: settings.makeUp.price }} />
    </DialogButton>
  );
}

/** Makes up all that the latest ended streak lacks. Without a quote, which the program's limits may refuse, it is free. */
export function Repair({ missedDays, ...props }: MemberProps & { missedDays: number }): ReactNode {
  const language = useLanguage();
  const { t } = language;
  const sendOnce = useSendOnce();
  const { who, settings } = props;
  const { data, error } = useApi('quoteRepair', who);
  const quote = error ? undefined : data;
  const label = t('Make up the gap', '补齐漏签');
  const count = lengthOf(quote?.days.length ?? missedDays, 'day', language);
  const streak = quote && lengthOf(quote.streak, settings.streakBy.period, language);
  return (
    <DialogButton
      label={label}
      button={{ size: 'compact-xs' }}
      submit={(fields) => sendOnce('repairStreak', { ...who, body: paymentOf(fields) }, label)}
    >
      <Text size="sm">
        {streak
          ? t(`This makes up ${count}. The streak is then ${streak}.`, `将补签 ${count}，连签恢复为 ${streak}。`)
          : t(`This makes up the missed days, at most ${count}.`, `将补齐漏签的日期，最多 ${count}。`)}
      </Text>
      <PaymentFields {...props} cost={quote && { days: quote.days.length, price: quote.price }} />
    </DialogButton>
  );
}

/** The price that was shown goes along, so that the service charges no other. */
function paymentOf(fields: Fields): Schemas['RepairBody'] {
  const { text } = fields;
  const words = { reason: text('reason').trim() || undefined, note: noteOf(fields) };
  if (text('payment') === 'points') return { ...words, payWith: 'points', price: Number(text('price')) };
  return text('payment') === 'card' ? { ...words, payWith: 'card' } : { ...words, free: true };
}

function PaymentFields({
  member,
  settings,
  cost,
}: MemberProps & { cost: { days: number; price: number } | undefined }): ReactNode {
  const { t, number } = useLanguage();
  const mayCharge = useSession().may('user:write');
  const { points, makeUpCards, makeUpsLeft, blocked } = member;
  const { windowDays } = settings.makeUp;
  const isAllowed = cost !== undefined && !blocked && cost.days <= makeUpsLeft;
  const limits = t(
    `Points and cards pay only for the last ${windowDays} days. Make-ups left this month: ${makeUpsLeft}.`,
    `积分和补签卡仅可补最近 ${windowDays} 天，本月还可补签 ${makeUpsLeft} 次。`,
  );
  return (
    <>
      <Radio.Group
        name="payment"
        defaultValue="free"
        label={t('Payment', '支付方式')}
        description={mayCharge && limits}
      >
        <Stack gap="xs" mt="xs">
          <Radio value="free" label={t('Free, with no window or monthly limit', '免费，不受期限和次数限制')} />
          {mayCharge && cost && (
            <>
              <Radio
                value="points"
                disabled={!isAllowed || points < cost.price}
                label={t(
                  `Charge ${number(cost.price)} points (has ${number(points)})`,
                  `扣除 ${number(cost.price)} 积分（现有 ${number(points)}）`,
                )}
              />
              <Radio
                value="card"
                disabled={!isAllowed || makeUpCards < cost.days}
                label={t(
                  `Use make-up cards: ${cost.days} (has ${makeUpCards})`,
                  `使用 ${cost.days} 张补签卡（现有 ${makeUpCards} 张）`,
                )}
              />
              <input type="hidden" name="price" value={cost.price} />
            </>
          )}
        </Stack>
      </Radio.Group>
      <ReasonInput required={false} />
      <NoteInput />
    </>
  );
}
