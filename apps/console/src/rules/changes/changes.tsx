import { Button, Stack, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useLanguage } from '../../language';
import type { Settings } from '../settings';
import { describeSettings } from './describe';

const SHOWN_AT_FIRST = 8;

/** What differs between two states of the settings. */
export function Changes({ from, to }: { from: Settings; to: Settings }): ReactNode {
  const language = useLanguage();
  const { t } = language;
  const [limit, setLimit] = useState(SHOWN_AT_FIRST);
  const [was, now] = [describeSettings(from, language), describeSettings(to, language)];
  const names = [...new Set([...now.keys(), ...was.keys()])].filter((name) => was.get(name) !== now.get(name));
  const none = t('none', '无');
  return (
    <Stack gap={4} className="users-text" align="start">
      {names.length === 0 && (
        <Text size="sm" c="dimmed">
          {t('No difference in effect.', '没有实质差别。')}
        </Text>
      )}
      {names.slice(0, limit).map((name) => (
        <Text key={name} size="sm">
          {name}
          {t(': ', '：')}
          <Text span inherit c="dimmed">
            {was.get(name) ?? none}
          </Text>{' '}
          → <b>{now.get(name) ?? none}</b>
        </Text>
      ))}
      {names.length > limit && (
        <Button variant="subtle" size="compact-xs" onClick={() => setLimit(Infinity)}>
          {t(`Show all ${names.length} changes`, `显示全部 ${names.length} 处修改`)}
        </Button>
      )}
    </Stack>
  );
}
