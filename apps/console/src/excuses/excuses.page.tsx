import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { addDays } from '../days';
import { useLanguage } from '../language';
import { LIVE } from '../queries';
import { useSession } from '../session';
import type { PageProps } from '../shell/pages';
import { DialogButton, type Fields } from '../ui/dialog-button';
import { DaysInput, NoteInput, noteOf, ReasonInput } from '../ui/inputs';
import { Page, Panel } from '../ui/layout';
import { PagedList, Row } from '../ui/paged-list';
import { useSendOnce } from '../unconfirmed/send-once';

export function ExcusesPage({ program, settings, status: { today } }: PageProps): ReactNode {
  const { t, days, instant } = useLanguage();
  const { client, may } = useSession();
  const sendOnce = useSendOnce();
  const [label, yesterday] = [t('Excuse everyone', '豁免所有成员'), addDays(today, -1)];
  const excuse = (fields: Fields): Promise<void> => {
    const { text } = fields;
    const body = { from: text('from'), to: text('to'), reason: text('reason'), note: noteOf(fields) };
    return sendOnce('excuseEveryone', { program, body }, `${label} · ${days(body.from, body.to)}`);
  };
  const adding = may('server:write') && (
    <DialogButton label={label} button={{ variant: 'filled' }} submit={excuse}>
      <Text size="sm">
        {t(
          `No member of "${program}" loses a streak or a freeze on these days. They add no days and no daily rewards.`,
          `活动“${program}”的所有成员都不会因这些日期中断连签或消耗保护卡。豁免不增加天数，也不发放每日奖励。`,
        )}
      </Text>
      <DaysInput from={yesterday} to={yesterday} min={addDays(today, -366)} max={addDays(today, 366)} />
      <ReasonInput description={null} />
      <NoteInput />
    </DialogButton>
  );
  return (
    <Page
      title={t('Excuses for everyone', '全员豁免')}
      hint={t(
        'For days on which users could not check in, as in an outage of your app.',
        '用于用户无法签到的日期，例如你的应用发生故障时。',
      )}
      actions={adding}
    >
      <Panel title={t('Excused days', '已豁免的日期')}>
        <PagedList
          name={['excuses', program]}
          read={(cursor) => client.listProgramExcuses({ program, cursor, limit: 20 })}
          keyOf={({ id }) => id}
          refreshMs={() => LIVE.refetchInterval}
          empty={t('None.', '暂无全员豁免。')}
        >
          {({ id, from, to, reason, note, at, by }) => (
            <Row
              title={`${days(from, to)} · ${reason}`}
              details={[
                t(`by ${by}`, `操作人 ${by}`),
                instant(at, settings.timeZone),
                note && t(`Note: ${note}`, `备注：${note}`),
              ]}
            >
              {may('server:write') && (
                <DialogButton
                  label={t('Take back', '撤回')}
                  isDestructive
                  button={{ size: 'xs' }}
                  submit={() => client.withdrawProgramExcuse({ program, excuseId: id })}
                >
                  <Text size="sm">
                    {t(
                      `Whoever did not check in on ${days(from, to)} has missed that again, which can end many streaks.`,
                      `${days(from, to)}未签到的成员将重新算作漏签，可能导致大量连签中断。`,
                    )}
                  </Text>
                </DialogButton>
              )}
            </Row>
          )}
        </PagedList>
      </Panel>
    </Page>
  );
}
