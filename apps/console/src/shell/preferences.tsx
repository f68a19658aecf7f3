import { ActionIcon, Button, Group, Image, Text, useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { Moon, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import logo from '../logo.svg';

export function Brand(): ReactNode {
  return (
    <Group gap={8} wrap="nowrap">
      <Image src={logo} w={26} alt="" />
      <Text fw={700} size="lg">
        Daymark
      </Text>
    </Group>
  );
}

export function Preferences(): ReactNode {
  const { t, toggle } = useLanguage();
  const { toggleColorScheme } = useMantineColorScheme();
  const isDark = useComputedColorScheme() === 'dark';
  return (
    <Group gap={6} wrap="nowrap">
      <Button variant="default" size="compact-md" h={34} fz="sm" lang={t('zh-CN', 'en')} onClick={toggle}>
        {t('中文', 'English')}
      </Button>
      <ActionIcon
        variant="default"
        size="lg"
        onClick={toggleColorScheme}
        aria-label={isDark ? t('Light theme', '浅色主题') : t('Dark theme', '深色主题')}
      >
        {isDark ? <Sun size={17} /> : <Moon size={17} />}
      </ActionIcon>
    </Group>
  );
}
