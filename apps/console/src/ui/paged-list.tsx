import { Button, Divider, Group, Stack, Text } from '@mantine/core';
import { useInfiniteQuery } from '@tanstack/react-query';
import { Fragment, type ReactNode } from 'react';
import { useLanguage } from '../language';
import { untilAnswered } from '../network';
import { Empty } from './layout';
import { Loaded } from './loaded';

interface Props<Item> {
  readonly name: readonly unknown[];
  readonly read: (cursor: string | undefined) => Promise<{ items: Item[]; next: string | null }>;
  readonly empty: string;
  /** How soon to read again, given what is shown. */
  readonly refreshMs?: (items: Item[]) => number;
  readonly keyOf: (item: Item, index: number) => string;
  readonly children: (item: Item, index: number, shown: Item[]) => ReactNode;
}

export function PagedList<Item>({ name, read, empty, refreshMs, keyOf, children }: Props<Item>): ReactNode {
  const { t } = useLanguage();
  const query = useInfiniteQuery({
    queryKey: name,
    queryFn: ({ pageParam }) => read(pageParam),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    refetchInterval: ({ state }) =>
      refreshMs?.(state.data?.pages.flatMap(({ items }) => items) ?? []) ?? untilAnswered({ state }),
  });
  return (
    <Loaded query={query}>
      {({ pages }) => (
        <Stack gap={8}>
          {pages[0]?.items.length === 0 && <Empty>{empty}</Empty>}
          {pages
            .flatMap(({ items }) => items)
            .map((item, index, shown) => (
              <Fragment key={keyOf(item, index)}>
                <Divider />
                {children(item, index, shown)}
              </Fragment>
            ))}
          {query.hasNextPage && (
            <Button variant="subtle" loading={query.isFetchingNextPage} onClick={() => void query.fetchNextPage()}>
              {t('Show more', '显示更多')}
            </Button>
          )}
        </Stack>
      )}
    </Loaded>
  );
}

/** A line of a list. Unlike a table's, it also fits a phone. */
export function Row({
  title,
  details,
  children,
}: {
  title: ReactNode;
  details?: readonly (string | false | null | undefined)[];
  children?: ReactNode;
}): ReactNode {
  return (
    <Group justify="space-between" gap="xs">
      <div style={{ flex: '1 1 11rem', minWidth: 0 }} className="users-text">
        <Text size="sm" fw={550} component="div">
          {title}
        </Text>
        <Text size="xs" c="dimmed">
          {details?.filter(Boolean).join(' · ')}
        </Text>
      </div>
      <Group gap="xs">{children}</Group>
    </Group>
  );
}
