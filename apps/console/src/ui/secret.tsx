import { Button, Code, CopyButton, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';

export function Secret({ value }: { value: string }): ReactNode {
  const { t } = useLanguage();
  return (
    <Stack gap="xs">
      <Text size="sm">{t('Copy this secret now. It is shown only once.', '请立即复制，此密钥只显示一次。')}</Text>
      <Code p="sm" className="users-text" style={{ userSelect: 'all' }}>
        {value}
      </Code>
      <CopyButton value={value}>
        {({ copied, copy }) => (
          <Button variant="default" onClick={copy}>
            {copied ? t('Copied', '已复制') : t('Copy', '复制')}
          </Button>
        )}
      </CopyButton>
    </Stack>
  );
}
