import type { Schemas } from '@daymark/client';
import { ActionIcon, Group, Text } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { ChevronLeft, ChevronRight } from 'lucide-react';
import { Fragment, useState, type ReactNode } from 'react';
import { addMonths } from '../days';
import { useLanguage } from '../language';
import { useSession } from '../session';
import { Panel } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import type { Who } from './who';

const STATE_NAMES = {
  checked: ['Checked in', '已签到'],
  made_up: ['Made up', '已补签'],
  frozen: ['Frozen', '已保护'],
  excused: ['Excused', '已豁免'],
  missed: ['Missed', '漏签'],
} satisfies Record<string, [string, string]>;
const NUMBERED_DAYS = [1, 5, 10, 15, 20, 25, 30];

export function YearCalendar({
  who,
  today,
  firstDay,
}: {
  who: Who;
  today: string;
  firstDay: string | null;
}): ReactNode {
  const { t, date } = useLanguage();
  const { client } = useSession();
  const [yearsBack, setYearsBack] = useState(0);
  const months = Array.from({ length: 12 }, (_, index) => addMonths(today.slice(0, 7), index - 11 - 12 * yearsBack));
  const query = useQuery({
    queryKey: ['year', who, months],
    queryFn: () => Promise.all(months.map((month) => client.getCalendar({ ...who, month }))),
    placeholderData: keepPreviousData,
  });

  const cell = ({ day, state, willBeExcused }: Schemas['CalendarAnswer']['days'][number]): ReactNode => {
    const isBeforeFirst = state === 'missed' && (firstDay === null || day < firstDay);
    const shown = willBeExcused ? 'excused' : isBeforeFirst ? 'open' : state;
    const label = shown === 'open' ? date(day) : `${date(day)}: ${t(...STATE_NAMES[shown])}`;
    return (
      <i
        key={day}
        className={`day ${shown} ${day === today ? 'today' : ''}`}
        title={label}
        role="img"
        aria-label={label}
        aria-hidden={shown === 'open'}
      />
    );
  };
  const turns = (
    <Group gap={4}>
      <ActionIcon
        variant="default"
        aria-label={t('Earlier', '更早')}
        disabled={(months[0] ?? '') <= (firstDay ?? today).slice(0, 7)}
        onClick={() => setYearsBack(yearsBack + 1)}
      >
        <ChevronLeft size={16} />
      </ActionIcon>
      <ActionIcon
        variant="default"
        aria-label={t('Later', '更晚')}
        disabled={yearsBack === 0}
        onClick={() => setYearsBack(yearsBack - 1)}
      >
        <ChevronRight size={16} />
      </ActionIcon>
    </Group>
  );
  return (
    <Panel title={t('Calendar', '日历')} actions={turns}>
      <Loaded query={query} height={240}>
        {(calendars) => (
          <div className="year">
            {NUMBERED_DAYS.map((number) => (
              <small key={number} style={{ gridColumn: number + 1 }} aria-hidden>
                {number}
              </small>
            ))}
            {calendars.map(({ month, days }) => (
              <Fragment key={month}>
                <b>{date(month, { year: 'numeric', month: 'short' })}</b>
                {days.map(cell)}
              </Fragment>
            ))}
          </div>
        )}
      </Loaded>
      <Group gap="sm">
        {Object.entries(STATE_NAMES).map(([state, name]) => (
          <Group key={state} gap={5}>
            <i className={`day ${state}`} style={{ width: 12 }} />
            <Text size="xs" c="dimmed">
              {t(...name)}
            </Text>
          </Group>
        ))}
      </Group>
    </Panel>
  );
}
