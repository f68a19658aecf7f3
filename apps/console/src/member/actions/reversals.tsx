import type { Schemas } from '@daymark/client';
import { Badge, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage } from '../../language';
import { useApi } from '../../queries';
import { useSession } from '../../session';
import { DialogButton, type Fields } from '../../ui/dialog-button';
import { AmountInput, NoteInput, noteOf, ReasonInput } from '../../ui/inputs';
import { useSendOnce } from '../../unconfirmed/send-once';
import type { Who } from '../who';

type Entry = Schemas['Entry'];

interface Props {
  readonly who: Who;
  readonly entry: Entry;
}

/** One read for all rows, since what reverses an entry may be on another page of the ledger. */
function useReversals(who: Who): Entry[] {
  const kind: Entry['kind'][] = ['refund', 'revoke', 'excuse', 'excuse_withdrawn'];
  return useApi('listLedger', { ...who, kind, limit: 1000 }).data?.items ?? [];
}

export function Refund({ who, entry, balance }: Props & { balance: number }): ReactNode {
  const { t, number } = useLanguage();
  const { may } = useSession();
  const sendOnce = useSendOnce();
  const done = useReversals(who).reduce((sum, { of, points }) => (of === entry.id ? sum + Math.abs(points) : sum), 0);
  const left = Math.abs(entry.points) - done;
  const isSpend = entry.kind === 'spend';
  const most = isSpend ? left : Math.min(left, balance);
  const label = isSpend ? t('Refund', '退回') : t('Revoke', '收回');
  const refund = (fields: Fields): Promise<void> => {
    const body = { amount: Number(fields.text('amount')), reason: fields.text('reason'), note: noteOf(fields) };
    const summary = `${label} ${number(body.amount)} ${t('points', '积分')} · ${body.reason}`;
    return sendOnce('refundEntry', { ...who, entryId: entry.id, body }, summary);
  };
  return (
    <>
      {done > 0 && (
        <Badge color="gray">
          {isSpend ? t('Refunded', '已退回') : t('Revoked', '已收回')} {number(done)}
        </Badge>
      )}
      {left > 0 && may('server:write') && (
        <DialogButton label={label} button={{ size: 'compact-xs' }} submit={refund}>
          <AmountInput
            name="amount"
            label={t('Amount', '数量')}
            description={t(`Up to ${number(most)} points.`, `最多 ${number(most)} 积分。`)}
            defaultValue={most}
            required
          />
          <ReasonInput data-autofocus />
          <NoteInput />
        </DialogButton>
      )}
    </>
  );
}

export function WithdrawExcuse({ who, entry }: Props): ReactNode {
  const { t } = useLanguage();
  const { client, may } = useSession();
  // A withdrawal names its days, and not its excuse.
  const alike = useReversals(who).filter(({ from, to }) => from === entry.from && to === entry.to);
  const withdrawn = alike.filter(({ kind }) => kind === 'excuse_withdrawn').length;
  if (withdrawn > 0 && 2 * withdrawn >= alike.length) return <Badge color="gray">{t('Taken back', '已撤回')}</Badge>;
  return (
    may('server:excuse') && (
      <DialogButton
        label={t('Take back', '撤回')}
        isDestructive
        button={{ size: 'compact-xs' }}
        submit={() => client.withdrawExcuse({ ...who, entryId: entry.id })}
      >
        <Text size="sm">
          {t('Its days count as missed again, which can end the streak.', '这些日期将重新算作漏签，可能导致连签中断。')}
        </Text>
      </DialogButton>
    )
  );
}
