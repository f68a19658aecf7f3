import { Button, Group } from '@mantine/core';
import { Plus } from 'lucide-react';
import type { ComponentType, ReactNode } from 'react';
import { useLanguage, type Translate } from '../../language';
import { Panel } from '../../ui/layout';
import type { Field } from '../draft/field';
import { nameOf } from '../names';
import type { Rewards } from '../settings';
import { BoostLine, MilestoneLine, MonthlyLine, WeeklyLine } from './bonus-lines';
import { EntryLine } from './entry-line';
import { Lines, type LineProps } from './lines';

/** A way to reward that a scheme may do without. */
interface Extra<Line> {
  readonly field: Field<Line[]>;
  readonly hint: string;
  readonly line: ComponentType<LineProps<Line>>;
  readonly fresh: (lines: Line[]) => Line;
}

function firstFree(usual: number[], taken: unknown[]): number {
  return usual.find((count) => !taken.includes(count)) ?? NaN;
}

/** Its form if the scheme has it, and else the button that adds it. */
function partsOf<Line>(
  { field, hint, line: Line, fresh }: Extra<Line>,
  t: Translate,
): { form?: ReactNode; adder?: ReactNode } {
  const name = nameOf(field.path, t);
  if (field.value.length === 0) {
    const add = (): void => field.set([fresh([])]);
    return {
      adder: (
        <Button
          key={field.path}
          variant="default"
          size="xs"
          leftSection={<Plus size={14} />}
          title={hint}
          onClick={add}
        >
          {name}
        </Button>
      ),
    };
  }
  return {
    form: (
      <Panel key={field.path} title={name} hint={hint}>
        <Lines field={field} addLabel={t('Add a line', '添加一行')} fresh={() => fresh(field.value)}>
          {(props) => <Line {...props} />}
        </Lines>
      </Panel>
    ),
  };
}

export function Extras({ rewards }: { rewards: Field<Rewards> }): ReactNode {
  const { t } = useLanguage();
  const parts = [
    partsOf(
      {
        field: rewards.at('newcomer'),
        hint: t(
          "A member's first check-ins pay these instead of the daily rewards, with gaps or without.",
          '成员最初几次签到改发这些奖励，不要求连续。',
        ),
        line: EntryLine,
        fresh: () => 20,
      },
      t,
    ),
    partsOf(
      {
        field: rewards.at('milestones'),
        hint: t('Paid on top when a streak or a total is reached.', '连签或累计达到指定数量时额外发放。'),
        line: MilestoneLine,
        fresh: (lines) => ({
          streak: firstFree(
            [7, 14, 30, 60, 100, 365],
            lines.map(({ streak }) => streak),
          ),
          points: 50,
        }),
      },
      t,
    ),
    partsOf(
      {
        field: rewards.at('weekly'),
        hint: t('Each pays once a week, for that many days in it.', '当周签到达到指定天数时发放，每周一次。'),
        line: WeeklyLine,
        fresh: (lines) => ({
          days: firstFree(
            [5, 7, 3],
            lines.map(({ days }) => days),
          ),
          points: 20,
        }),
      },
      t,
    ),
    partsOf(
      {
        field: rewards.at('monthly'),
        hint: t('Each pays once a month, for that many days in it.', '当月签到达到指定天数时发放，每月一次。'),
        line: MonthlyLine,
        fresh: (lines) => ({
          days: firstFree(
            [20, 25, 15, 10],
            lines.map(({ days }) => days),
          ),
          points: 50,
        }),
      },
      t,
    ),
    partsOf(
      {
        field: rewards.at('boosts'),
        hint: t(
          'They multiply the daily reward. Where two meet, the larger counts.',
          '每日奖励按倍数发放，重叠时取较大的倍数。',
        ),
        line: BoostLine,
        fresh: (): Rewards['boosts'][number] => ({
          name: t('Double weekend', '周末双倍'),
          multiplier: 2,
          weekdays: ['sat', 'sun'],
        }),
      },
      t,
    ),
  ];
  const adders = parts.map(({ adder }) => adder).filter(Boolean);
  return (
    <>
      {parts.map(({ form }) => form)}
      {adders.length > 0 && (
        <Panel title={t('More ways to reward', '更多奖励方式')}>
          <Group gap="xs">{adders}</Group>
        </Panel>
      )}
    </>
  );
}
