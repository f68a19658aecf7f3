import { SimpleGrid } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage } from '../../language';
import { Panel } from '../../ui/layout';
import type { Field } from '../draft/field';
import { COUNTERS, ENDINGS, nameOf, PERIODS } from '../names';
import type { Entry, Settings } from '../settings';
import { EntryLine } from './entry-line';
import { ChoiceField, NumberField } from './inputs';
import { Lines } from './lines';

const USUAL_GOALS = { day: 1, week: 3, month: 10 };

type Period = Settings['streakBy']['period'];

/** Rest days and a cycle by the streak need a streak of days, so they follow the period. */
function withPeriod(settings: Settings, period: Period): Settings {
  const counterOf = (unit: Period): keyof typeof COUNTERS => (unit === 'day' ? 'streak' : unit);
  const { streakBy, restDays, rewards } = settings;
  const cycleBy = rewards.cycleBy === counterOf(streakBy.period) ? counterOf(period) : rewards.cycleBy;
  return {
    ...settings,
    streakBy: { period, days: USUAL_GOALS[period] },
    restDays: period === 'day' ? restDays : [],
    rewards: { ...rewards, cycleBy },
  };
}

export function StreakForm({ form }: { form: Field<Settings> }): ReactNode {
  const { t } = useLanguage();
  const streakBy = form.at('streakBy');
  const period = streakBy.at('period');
  return (
    <Panel title={nameOf('streakBy', t)} hint={t('Fixed once the program has a member.', '活动有成员后不能再修改。')}>
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <ChoiceField
          field={period.as(period.value, (chosen) => form.set(withPeriod(form.value, chosen)))}
          choices={PERIODS}
          error={streakBy.ownFault}
        />
        {period.value !== 'day' && <NumberField field={streakBy.at('days')} />}
      </SimpleGrid>
    </Panel>
  );
}

function DayLines({ field }: { field: Field<Entry[]> }): ReactNode {
  const { t } = useLanguage();
  const last = field.value.at(-1);
  return (
    <Lines
      field={field}
      needsOne
      addLabel={t('Add a day', '添加一天')}
      fresh={() => (typeof last === 'number' ? last : 10)}
    >
      {(line) => <EntryLine {...line} />}
    </Lines>
  );
}

export function CycleForm({ form }: { form: Field<Settings> }): ReactNode {
  const { t } = useLanguage();
  const rewards = form.at('rewards');
  const cycleBy = rewards.at('cycleBy');
  const { streak, ...byCheckIns } = COUNTERS;
  const isOneForAll = rewards.value.cycle.length === 1 && cycleBy.fault === undefined;
  return (
    <Panel
      title={nameOf('rewards.cycle', t)}
      hint={
        isOneForAll
          ? t('Every check-in pays this.', '每次签到都发放这份奖励。')
          : t('What day 1, day 2 and so on pay.', '第 1 天、第 2 天……各发什么。')
      }
    >
      <DayLines field={rewards.at('cycle')} />
      {!isOneForAll && (
        <SimpleGrid cols={{ base: 1, xs: 2 }}>
          <ChoiceField
            field={cycleBy.as(cycleBy.value ?? 'streak', cycleBy.set)}
            choices={form.value.streakBy.period === 'day' || cycleBy.value === 'streak' ? COUNTERS : byCheckIns}
          />
          <ChoiceField field={rewards.at('afterCycle')} choices={ENDINGS} />
        </SimpleGrid>
      )}
    </Panel>
  );
}
