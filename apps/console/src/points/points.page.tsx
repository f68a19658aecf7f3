import type { Schemas } from '@daymark/client';
import { Button, Group, SimpleGrid } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useLanguage } from '../language';
import { LIVE, useApi } from '../queries';
import { PeriodTable, UnitSwitch } from '../range/period-table';
import { periodsOf, sumOf, type Period, type Range, type Unit } from '../range/periods';
import { useRange } from '../range/range-picker';
import { useSession } from '../session';
import type { PageProps } from '../shell/pages';
import { download } from '../ui/download';
import { Failure } from '../ui/failure';
import { Figure, Page, Panel } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { toCsv } from './csv';

type ReportDay = Schemas['PointsReport']['items'][number];
type Field = Exclude<keyof ReportDay, 'day'>;

const FIGURES: [field: Field, sign: string, name: [string, string], meaning: [string, string]][] = [
  ['opening', '', ['Opening', '期初余额'], ['All balances at the start', '期初所有成员的余额']],
  ['issued', '+', ['Issued', '发放'], ['Rewards, grants and imports', '奖励、手动发放和导入']],
  ['refunded', '+', ['Refunded', '退回'], ['Spends given back', '退回的消费']],
  ['spent', '−', ['Spent', '消耗'], ['Spends, freezes and make-ups', '消费、购买保护卡和补签']],
  ['revoked', '−', ['Revoked', '收回'], ['Grants and rewards taken back', '收回的发放和奖励']],
  ['expired', '−', ['Expired', '过期'], ['Not used in time', '到期未使用']],
  ['erased', '−', ['Erased', '随成员删除'], ['Held by erased members', '被删除成员的余额']],
  ['closing', '', ['Closing', '期末余额'], ['All balances at the end', '期末所有成员的余额']],
];

function figuresOf({ items }: Period<ReportDay>): number[] {
  return FIGURES.map(([field]) => {
    const days = field === 'opening' ? items.slice(0, 1) : field === 'closing' ? items.slice(-1) : items;
    return sumOf(days, (day) => day[field]);
  });
}

export function PointsPage(props: PageProps): ReactNode {
  const { t } = useLanguage();
  const [range, picker] = useRange(props.status.today, 'thirty');
  const [unit, setUnit] = useState<Unit>('day');
  const { timeZone } = props.settings;
  return (
    <Page
      title={t('Points report', '积分报表')}
      hint={t(`By the day on which points were booked, in ${timeZone}`, `按积分的入账日期统计，时区 ${timeZone}`)}
      actions={picker}
    >
      {range && <Report {...props} range={range} unit={unit} onUnit={setUnit} />}
    </Page>
  );
}

interface Props extends PageProps {
  readonly range: Range;
  readonly unit: Unit;
  readonly onUnit: (unit: Unit) => void;
}

function Report({ program, settings, status, range, unit, onUnit }: Props): ReactNode {
  const { t, number } = useLanguage();
  const { client, may } = useSession();
  const query = useApi('getPointsReport', { program, ...range }, range.to >= status.today ? LIVE : {});
  const periods = periodsOf(query.data?.items ?? [], unit, settings.weekStartsOn);
  const columns = FIGURES.map(([, , name]) => t(...name));
  const fileOf = (contents: string): string => `${program}-${contents}-${range.from}-${range.to}.csv`;
  const save = (): void => {
    const rows = periods.map((period) => [period.from, period.to, ...figuresOf(period)]);
    download(fileOf('points'), toCsv([[t('From', '开始'), t('To', '结束'), ...columns], ...rows]));
  };
  const exporting = useMutation({
    mutationFn: async () =>
      download(fileOf('ledger'), await (await client.exportProgram({ program, contents: 'ledger', ...range })).blob()),
  });
  const actions = (
    <Group gap="xs">
      <UnitSwitch unit={unit} onChange={onUnit} />
      <Button size="xs" disabled={query.isError} onClick={save}>
        {t('Download table', '下载报表')}
      </Button>
      {may('server:export') && (
        <Button size="xs" variant="default" loading={exporting.isPending} onClick={() => exporting.mutate()}>
          {t('Download entries', '下载流水')}
        </Button>
      )}
    </Group>
  );
  return (
    <Loaded query={query} height={240}>
      {(report) => (
        <>
          <SimpleGrid cols={{ base: 2, md: 4 }}>
            {FIGURES.map(([field, sign, name, meaning]) => (
              <Figure
                key={field}
                label={t(...name)}
                value={(report[field] === 0 ? '' : sign) + number(report[field])}
                note={t(...meaning)}
              />
            ))}
          </SimpleGrid>
          <Panel title={t('Details', '明细')} actions={actions}>
            <Failure error={exporting.error} />
            <PeriodTable
              unit={unit}
              periods={periods}
              columns={columns}
              cellsOf={(period) => figuresOf(period).map(number)}
            />
          </Panel>
        </>
      )}
    </Loaded>
  );
}
