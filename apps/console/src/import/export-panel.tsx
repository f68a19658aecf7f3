import type { Input } from '@daymark/client';
import { Button, NativeSelect, SimpleGrid, Stack, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useLanguage } from '../language';
import { useSession } from '../session';
import { fieldsOf, type Fields } from '../ui/dialog-button';
import { download } from '../ui/download';
import { Failure } from '../ui/failure';
import { Panel } from '../ui/layout';

export function ExportPanel({ program }: { program: string }): ReactNode {
  const { t } = useLanguage();
  const { client } = useSession();
  const exporting = useMutation({
    mutationFn: async ({ text }: Fields) => {
      const input = { program, contents: text('contents'), format: text('format'), since: text('since') || undefined };
      const response = await client.exportProgram(input as Input<'exportProgram'>);
      download(`${program}-${input.contents}.${input.format}`, await response.blob());
    },
  });
  const contents = [
    { value: 'days', label: t('Check-ins', '签到记录') },
    { value: 'balances', label: t('Balances', '余额') },
    { value: 'ledger', label: t('Ledger', '积分流水') },
  ];
  return (
    <Panel
      title={t('Export', '导出')}
      hint={t('For millions of members, stream it from the API instead.', '成员达到数百万时，请改用 API 流式导出。')}
    >
      <form onSubmit={(event) => exporting.mutate(fieldsOf(event))}>
        <Stack gap="sm">
          <SimpleGrid cols={{ base: 1, xs: 3 }}>
            <NativeSelect name="contents" label={t('Contents', '内容')} data={contents} />
            <NativeSelect
              name="format"
              label={t('Format', '格式')}
              data={[
                { value: 'csv', label: 'CSV' },
                { value: 'jsonl', label: 'JSON Lines' },
              ]}
            />
            <TextInput type="date" name="since" label={t('Only members changed since', '仅限此后有变动的成员')} />
          </SimpleGrid>
          <Button type="submit" variant="default" w="max-content" loading={exporting.isPending}>
            {t('Download', '下载')}
          </Button>
          <Failure error={exporting.error} />
        </Stack>
      </form>
    </Panel>
  );
}
