import { Button, SegmentedControl, Table, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { SHORT_DAY } from '../days';
import { useLanguage } from '../language';
import type { Period, Unit } from './periods';

const ROWS_AT_A_TIME = 14;

export function UnitSwitch({ unit, onChange }: { unit: Unit; onChange: (unit: Unit) => void }): ReactNode {
  const { t } = useLanguage();
  const units: { value: Unit; label: string }[] = [
    { value: 'day', label: t('Days', '按日') },
    { value: 'week', label: t('Weeks', '按周') },
    { value: 'month', label: t('Months', '按月') },
  ];
  return <SegmentedControl size="xs" data={units} value={unit} onChange={onChange} />;
}

interface Props<Item> {
  readonly unit: Unit;
  readonly periods: Period<Item>[];
  readonly columns: readonly string[];
  readonly cellsOf: (period: Period<Item>) => ReactNode[];
}

/** The latest period comes first. */
export function PeriodTable<Item>({ unit, periods, columns, cellsOf }: Props<Item>): ReactNode {
  const { t, date } = useLanguage();
  const [count, setCount] = useState(ROWS_AT_A_TIME);
  const isOneYear = periods[0]?.from.slice(0, 4) === periods.at(-1)?.to.slice(0, 4);
  const nameOf = ({ from, to, isPart }: Period<Item>): string =>
    unit === 'month' && !isPart
      ? date(from, { year: 'numeric', month: 'long' })
      : [...new Set([from, to])].map((day, end) => date(day, isOneYear || end ? SHORT_DAY : undefined)).join(' – ');
  const row = (period: Period<Item>): ReactNode => (
    <Table.Tr key={period.from}>
      <Table.Th scope="row" fw={400}>
        {nameOf(period)}
        {period.isPart && (
          <Text span size="xs" c="dimmed">
            {t(' (part)', '（部分）')}
          </Text>
        )}
      </Table.Th>
      {cellsOf(period).map((cell, index) => (
        <Table.Td key={index}>{cell}</Table.Td>
      ))}
    </Table.Tr>
  );
  return (
    <>
      <div className="periods" tabIndex={0}>
        <Table verticalSpacing={4} horizontalSpacing={6}>
          <Table.Thead>
            <Table.Tr>
              {[t('Days', '日期'), ...columns].map((name) => (
                <Table.Th key={name} fz="xs" c="dimmed" fw={500}>
                  {name}
                </Table.Th>
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>{periods.slice(-count).reverse().map(row)}</Table.Tbody>
        </Table>
      </div>
      {periods.length > count && (
        <Button variant="subtle" onClick={() => setCount(count + ROWS_AT_A_TIME)}>
          {t('Show more', '显示更多')}
        </Button>
      )}
    </>
  );
}
