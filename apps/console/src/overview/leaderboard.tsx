import { Anchor, SegmentedControl, Table } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useLanguage } from '../language';
import { LIVE, useApi } from '../queries';
import { linkTo } from '../route';
import { lengthOf, type StreakUnit } from '../streak-length';
import { Empty, Panel } from '../ui/layout';
import { Loaded } from '../ui/loaded';

export function Leaderboard({ program, streakUnit }: { program: string; streakUnit: StreakUnit }): ReactNode {
  const language = useLanguage();
  const { t } = language;
  const [board, setBoard] = useState<'streak' | 'week' | 'month' | 'total'>('streak');
  const query = useApi('getLeaderboard', { program, board, limit: 8 }, LIVE);
  const boards = [
    { value: 'streak', label: t('Streak', '连签') },
    { value: 'week', label: t('Week', '本周') },
    { value: 'month', label: t('Month', '本月') },
    { value: 'total', label: t('Total', '累计') },
  ] as const;
  return (
    <Panel
      title={t('Leaderboard', '排行榜')}
      actions={<SegmentedControl size="xs" data={[...boards]} value={board} onChange={setBoard} />}
    >
      <Loaded query={query} height={280}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty>{t('Nobody is on this board.', '榜上还没有人。')}</Empty>
          ) : (
            <Table>
              <Table.Tbody>
                {items.map(({ rank, userId, value }) => (
                  <Table.Tr key={userId}>
                    <Table.Td w={40} c="dimmed">
                      {rank}
                    </Table.Td>
                    <Table.Td>
                      <Anchor
                        size="sm"
                        className="users-text"
                        href={linkTo({ program, page: 'members', subject: userId })}
                      >
                        {userId}
                      </Anchor>
                    </Table.Td>
                    <Table.Td ta="right" w={96}>
                      {lengthOf(value, board === 'streak' ? streakUnit : 'day', language)}
                    </Table.Td>
                  </Table.Tr>
                ))}
              </Table.Tbody>
            </Table>
          )
        }
      </Loaded>
    </Panel>
  );
}
