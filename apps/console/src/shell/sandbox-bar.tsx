import { Badge, Button, Group, Paper, Text } from '@mantine/core';
import { SkipForward } from 'lucide-react';
import type { ReactNode } from 'react';
import { DAY_MS } from '../days';
import { useLanguage } from '../language';
import { useChange } from '../queries';
import { useSession } from '../session';
import { Failure } from '../ui/failure';
import type { PageProps } from './pages';

export function SandboxBar({ program, settings, status }: PageProps): ReactNode {
  const { t, instant } = useLanguage();
  const { client, may } = useSession();
  const nextDay = useChange(() => {
    // The same time tomorrow, but never past a short day or short of a long one.
    const start = Date.parse(status.nextDayAt);
    const now = Math.min(Math.max(Date.parse(status.now) + DAY_MS, start), start + 0.9 * DAY_MS);
    return client.setClock({ program, body: { now: new Date(now).toISOString() } });
  });
  return (
    <>
      <Paper px="md" py={8} bg="var(--mantine-color-blue-light)">
        <Group justify="space-between" gap="xs" wrap="nowrap">
          <Group gap="xs" style={{ rowGap: 2 }}>
            <Badge color="blue.8" variant="filled">
              {t('Sandbox', '沙盒')}
            </Badge>
            <Text size="sm" component="time" dateTime={status.today} aria-live="polite">
              {instant(status.now, settings.timeZone)}
            </Text>
          </Group>
          {may('server:manage') && (
            <Button
              size="xs"
              miw="max-content"
              variant="default"
              rightSection={<SkipForward size={14} />}
              loading={nextDay.isPending}
              onClick={() => nextDay.mutate()}
            >
              {t('Next day', '下一天')}
            </Button>
          )}
        </Group>
      </Paper>
      <Failure error={nextDay.error} />
    </>
  );
}
