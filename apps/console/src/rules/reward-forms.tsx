import { ActionIcon, Button, Group, Input, NativeSelect, Stack, Text, TextInput } from '@mantine/core';
import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import { Panel } from '../ui/layout';
import { NumberField, type Draft, type Settings } from './draft';

type Rewards = Settings['rewards'];

/** Two numbers and an item, which is the shape of every kind of reward. */
interface Line {
  readonly first: number;
  readonly second: number;
  readonly item?: string;
  /** What the form does not show. */
  readonly rest?: object;
}

interface LinesProps {
  readonly lines: readonly Line[];
  readonly headings: readonly [string, string];
  readonly isNumbered?: boolean;
  readonly field: string;
  readonly faultOf: Draft['faultOf'];
  readonly fresh: Line;
  readonly addLabel: string;
  readonly onChange: (lines: Line[]) => void;
}

function Lines({ lines, headings, isNumbered, field, faultOf, fresh, addLabel, onChange }: LinesProps): ReactNode {
  const { t } = useLanguage();
  const names = [...headings, t('Item code', '礼品代码')];
  const row = (line: Line, index: number): ReactNode => {
    const change = (changes: Partial<Line>): void => onChange(lines.with(index, { ...line, ...changes }));
    const fault = faultOf(`${field}[${index}]`);
    const cell = (column: number): object => ({
      flex: 1,
      size: 'xs',
      error: column < 2 && fault !== undefined,
      styles: { input: { paddingInline: 7 } },
      'aria-label': `${names[column] ?? ''} ${index + 1}`,
    });
    return (
      <div key={index}>
        <Group gap={6} wrap="nowrap">
          {isNumbered && (
            <Text size="sm" c="dimmed" w={26}>
              {index + 1}
            </Text>
          )}
          <NumberField {...cell(0)} value={line.first} onChange={(first) => change({ first })} />
          <NumberField {...cell(1)} value={line.second} onChange={(second) => change({ second })} />
          <TextInput
            {...cell(2)}
            value={line.item ?? ''}
            onChange={({ target }) => change({ item: target.value || undefined })}
          />
          <ActionIcon
            variant="subtle"
            color="gray"
            aria-label={`${t('Remove', '移除')} ${index + 1}`}
            onClick={() => onChange(lines.toSpliced(index, 1))}
          >
            <X size={15} />
          </ActionIcon>
        </Group>
        {fault && (
          <Input.Error role="alert" mt={2}>
            {fault}
          </Input.Error>
        )}
      </div>
    );
  };
  return (
    <Stack gap={6}>
      {lines.length > 0 && (
        <Group gap={6} pr={34} wrap="nowrap" c="dimmed" aria-hidden>
          {isNumbered && (
            <Text size="xs" w={26}>
              {t('Day', '天')}
            </Text>
          )}
          {names.map((name) => (
            <Text key={name} size="xs" flex={1}>
              {name}
            </Text>
          ))}
        </Group>
      )}
      {lines.map(row)}
      {faultOf(field) && <Input.Error role="alert">{faultOf(field)}</Input.Error>}
      <Button
        variant="subtle"
        size="xs"
        w="max-content"
        leftSection={<Plus size={14} />}
        onClick={() => onChange([...lines, fresh])}
      >
        {addLabel}
      </Button>
    </Stack>
  );
}

function lineOf(entry: Rewards['cycle'][number]): Line {
  if (typeof entry === 'number') return { first: entry, second: NaN };
  if ('oneOf' in entry) return { first: NaN, second: NaN, rest: entry };
  const { item, freezes, makeUpCards } = entry;
  const goods = { item, rest: (freezes ?? makeUpCards) ? { freezes, makeUpCards } : undefined };
  return 'points' in entry
    ? { first: entry.points, second: NaN, ...goods }
    : { first: entry.min, second: entry.max, ...goods };
}

function entryOf({ first, second, item, rest }: Line): Rewards['cycle'][number] {
  if (rest && 'oneOf' in rest) return rest as Rewards['cycle'][number];
  if (!Number.isNaN(second)) return { ...rest, min: first, max: second, item };
  return (item ?? rest) ? { ...rest, points: first, item } : first;
}

export function CycleForm({ settings: { rewards }, change, faultOf }: Draft): ReactNode {
  const { t } = useLanguage();
  const endings = [
    { value: 'restart', label: t('Start again at day 1', '从第 1 天重新开始') },
    { value: 'hold', label: t('Keep paying the last day', '一直发放最后一天的奖励') },
  ];
  return (
    <Panel
      title={t('Daily rewards', '每日奖励')}
      hint={t(
        'An upper bound makes a reward random. An item code reaches your app.',
        '填写上限即为随机奖励。礼品代码会传给你的应用。',
      )}
    >
      <Lines
        field="rewards.cycle"
        faultOf={faultOf}
        lines={rewards.cycle.map(lineOf)}
        isNumbered
        headings={[t('Points', '积分'), t('Up to', '上限')]}
        addLabel={t('Add a day', '添加一天')}
        fresh={{ first: 10, second: NaN }}
        onChange={(lines) => change({ rewards: { ...rewards, cycle: lines.map(entryOf) } })}
      />
      <NativeSelect
        label={t('After the last day', '一轮结束后')}
        data={endings}
        value={rewards.afterCycle}
        onChange={({ target }) =>
          change({ rewards: { ...rewards, afterCycle: target.value as Rewards['afterCycle'] } })
        }
      />
    </Panel>
  );
}

export function BonusForms({ settings: { rewards }, change, faultOf }: Draft): ReactNode {
  const { t } = useLanguage();
  const { milestones, monthly } = rewards;
  return (
    <>
      <Panel
        title={t('Milestones', '里程碑')}
        hint={t("Each pays once in a member's life.", '每位成员一生只能领取一次。')}
      >
        <Lines
          field="rewards.milestones"
          faultOf={faultOf}
          lines={milestones.map(({ streak, total, points, item, ...rest }) => ({
            first: streak ?? total ?? NaN,
            second: points,
            item,
            rest: { ...rest, total },
          }))}
          headings={[t('Streak', '连续天数'), t('Points', '积分')]}
          addLabel={t('Add a milestone', '添加里程碑')}
          fresh={{ first: (milestones.at(-1)?.streak ?? 0) + 7, second: 50 }}
          onChange={(lines) =>
            change({
              rewards: {
                ...rewards,
                milestones: lines.map(({ first, second, item, rest = {} }) => ({
                  ...rest,
                  ['total' in rest && rest.total ? 'total' : 'streak']: first,
                  points: second,
                  item,
                })),
              },
            })
          }
        />
      </Panel>
      <Panel
        title={t('Monthly bonuses', '月度奖励')}
        hint={t('Each pays once a month, for that many days in it.', '当月签到达到指定天数时发放，每月一次。')}
      >
        <Lines
          field="rewards.monthly"
          faultOf={faultOf}
          lines={monthly.map(({ days, points, item, ...rest }) => ({
            first: Number(days),
            second: points,
            item,
            rest,
          }))}
          headings={[t('Days', '天数'), t('Points', '积分')]}
          addLabel={t('Add a bonus', '添加奖励')}
          fresh={{ first: (Number(monthly.at(-1)?.days) || 15) + 5, second: 50 }}
          onChange={(lines) =>
            change({
              rewards: {
                ...rewards,
                monthly: lines.map(({ first, second, item, rest }) => ({
                  ...rest,
                  days: first || 'all',
                  points: second,
                  item,
                })),
              },
            })
          }
        />
      </Panel>
    </>
  );
}
