import { Grid, Stack, TextInput } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { addMonths } from '../days';
import { useLanguage } from '../language';
import { useSession } from '../session';
import type { PageProps } from '../shell/pages';
import { Empty, Page, Panel } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { useDraft } from './draft/draft';
import { faultsIn } from './draft/faults';
import { Field } from './draft/field';
import { useTrial } from './draft/trial';
import { CalendarForm } from './form/calendar-form';
import { CycleForm, StreakForm } from './form/daily-form';
import { ExpiryForm } from './form/expiry-form';
import { Extras } from './form/extras';
import { ItemsForm } from './form/items-form';
import { ProtectionForm } from './form/protection-form';
import { Preview } from './preview';
import { RemoveProgram } from './remove-program';
import { SaveBar } from './save-bar';
import { useStored, type Stored } from './stored';

export function RulesPage(props: PageProps): ReactNode {
  const { t } = useLanguage();
  return (
    <Page
      title={t('Rules', '规则')}
      hint={t(
        'Changes apply once they are saved. Nothing that was paid is counted again.',
        '保存后立即生效，已发放的奖励不会重新计算。',
      )}
    >
      <Loaded query={useStored(props.program)}>{(stored) => <Editor {...props} stored={stored} />}</Loaded>
    </Page>
  );
}

function Editor({ program, status: { today }, subject, stored }: PageProps & { stored: Stored }): ReactNode {
  const { t } = useLanguage();
  const { may } = useSession();
  const draft = useDraft(program, stored);
  // From a 1st, monthly bonuses show on the day with their number.
  const [from, setFrom] = useState(`${addMonths(today.slice(0, 7), 1)}-01`);
  const trial = useTrial(program, draft.settings, from);
  const refusal = draft.state === 'untouched' ? undefined : trial.data?.refusal;
  const faults = faultsIn(draft.settings, refusal ?? draft.saveError, t);
  const form = new Field(draft.settings, draft.change, faults);

  const start = (
    <TextInput
      type="date"
      size="xs"
      aria-label={t('First check-in', '首次签到日期')}
      min="1970-01-01"
      max="2999-01-01"
      required
      defaultValue={from}
      onChange={({ target }) => target.validity.valid && setFrom(target.value)}
    />
  );
  return (
    <>
      <Grid>
        <Grid.Col span={{ base: 12, lg: 7 }}>
          <Stack key={draft.round}>
            <StreakForm form={form} />
            <CycleForm form={form} />
            <Extras rewards={form.at('rewards')} />
            <ItemsForm program={program} form={form} isSought={subject === 'items'} />
            <ExpiryForm field={form.at('points').at('expire')} today={today} />
            <ProtectionForm form={form} base={draft.base} />
            <CalendarForm form={form} />
          </Stack>
        </Grid.Col>
        <Grid.Col span={{ base: 12, lg: 5 }}>
          <Stack pos="sticky" top={72}>
            <Panel
              title={t('What 30 days pay', '连签 30 天的收益')}
              hint={t('For a new member who starts on this day and misses none', '新成员从这一天开始，一天不漏')}
            >
              {start}
              <Loaded query={trial} height={300}>
                {({ days }) =>
                  days && faults.length === 0 ? (
                    <Preview days={days} items={draft.settings.items} />
                  ) : (
                    <Empty>{t('This shows again once the rules can be saved.', '规则无误后会重新显示。')}</Empty>
                  )
                }
              </Loaded>
            </Panel>
          </Stack>
        </Grid.Col>
      </Grid>
      {may('admin') && <RemoveProgram program={program} />}
      <SaveBar draft={draft} stored={stored.settings} faults={faults} refusal={refusal} />
    </>
  );
}
