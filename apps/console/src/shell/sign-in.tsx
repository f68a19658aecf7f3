import { createClient } from '@daymark/client';
import { Button, Center, Group, Paper, PasswordInput, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import { SERVICE_URL } from '../session';
import { fieldsOf } from '../ui/dialog-button';
import { Failure } from '../ui/failure';
import { Brand, Preferences } from './preferences';

export function SignIn({ onKey }: { onKey: (key: string) => void }): ReactNode {
  const { t } = useLanguage();
  const check = useMutation({
    mutationFn: (key: string) => createClient({ url: SERVICE_URL, key }).getOwnKey(),
    onSuccess: (_, key) => onKey(key),
  });
  return (
    <Center mih="100dvh" p="md" component="main">
      <Paper withBorder p="xl" w={420} maw="100%">
        <form onSubmit={(event) => check.mutate(fieldsOf(event).text('key').trim())}>
          <Stack>
            <Group justify="space-between">
              <Brand />
              <Preferences />
            </Group>
            <PasswordInput name="key" label={t('Key', '密钥')} required pattern="\s*[!-~]+\s*" autoFocus mt="sm" />
            <Text size="sm" c="dimmed">
              {t(
                'The admin key is in the file .daymark/admin-key. Support staff can use a server key.',
                '管理员密钥在 .daymark/admin-key 文件中。客服人员可使用服务端密钥。',
              )}
            </Text>
            <Failure error={check.error} />
            <Button type="submit" loading={check.isPending}>
              {t('Sign in', '登录')}
            </Button>
          </Stack>
        </form>
      </Paper>
    </Center>
  );
}
