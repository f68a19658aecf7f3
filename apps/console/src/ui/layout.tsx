import { Group, Paper, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';

interface Props {
  readonly title: string;
  readonly hint?: ReactNode;
  readonly actions?: ReactNode;
  readonly children?: ReactNode;
}

function Heading({ title, hint, actions, order }: Props & { order: 1 | 2 }): ReactNode {
  return (
    <Group justify="space-between" align="start" gap="xs">
      <div style={{ flex: hint ? '1 1 18rem' : '1 1 6rem' }}>
        <Title order={order} size={order === 1 ? 'h2' : 'h5'} className="users-text">
          {title}
        </Title>
        {hint && (
          <Text size="sm" c="dimmed">
            {hint}
          </Text>
        )}
      </div>
      {actions}
    </Group>
  );
}

export function Page({ children, ...heading }: Props): ReactNode {
  return (
    <Stack>
      <Heading {...heading} order={1} />
      {children}
    </Stack>
  );
}

export function Panel({ children, ...heading }: Props): ReactNode {
  return (
    <Paper withBorder p="md" component="section" aria-label={heading.title} miw={0}>
      <Stack gap="sm">
        <Heading {...heading} order={2} />
        {children}
      </Stack>
    </Paper>
  );
}

export function Figure({ label, value, note }: { label: string; value: ReactNode; note?: ReactNode }): ReactNode {
  return (
    <Paper withBorder p="md" role="group" aria-label={label}>
      <Text size="sm" c="dimmed">
        {label}
      </Text>
      <Text fz={{ base: 22, sm: 28 }} fw={650} lh={1.3} style={{ overflowWrap: 'anywhere' }}>
        {value}
      </Text>
      <Text size="xs" c="dimmed">
        {note}
      </Text>
    </Paper>
  );
}

export function Empty({ children }: { children: ReactNode }): ReactNode {
  return (
    <Text c="dimmed" size="sm" ta="center" py="lg">
      {children}
    </Text>
  );
}
