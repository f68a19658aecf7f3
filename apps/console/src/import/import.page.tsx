import type { Input } from '@daymark/client';
import { Alert, Button, FileInput, Group, NativeSelect, SimpleGrid, TextInput } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { FileUp } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { JobRow, PROGRESS_MS } from '../jobs/job-row';
import { useLanguage } from '../language';
import { useApi } from '../queries';
import { useSession } from '../session';
import type { PageProps } from '../shell/pages';
import { Failure } from '../ui/failure';
import { Page, Panel } from '../ui/layout';
import { Loaded } from '../ui/loaded';
import { ZoneInput } from '../ui/zone-input';
import { ExportPanel } from './export-panel';

type Options = Omit<Input<'startImport'>, 'program' | 'body' | 'dryRun'>;

export function ImportPage({ program, settings }: PageProps): ReactNode {
  const { t } = useLanguage();
  const { client } = useSession();
  const [file, setFile] = useState<File | null>(null);
  const [options, setOptions] = useState<Options>({});
  const start = useMutation({
    mutationFn: (dryRun: boolean) =>
      client.startImport({ program, ...options, dryRun: String(dryRun), body: file ?? '' }),
  });
  // A dry run speaks only for the file and the options that it had.
  const choose = (field: keyof Options, value: string): void => {
    setOptions({ ...options, [field]: value || undefined });
    start.reset();
  };
  const bound = (field: keyof Options): object => ({
    value: options[field] ?? '',
    onChange: ({ target }: { target: { value: string } }) => choose(field, target.value),
  });
  const found = t('Automatic', '自动识别');
  const startButton = (dryRun: boolean, label: string): ReactNode => (
    <Button
      variant={dryRun ? 'default' : 'filled'}
      disabled={!file}
      loading={start.isPending && start.variables === dryRun}
      onClick={() => start.mutate(dryRun)}
    >
      {label}
    </Button>
  );

  return (
    <Page title={t('Import and export', '导入与导出')}>
      <Panel
        title={t('Import', '导入')}
        hint={t(
          'Check-ins or opening balances, as CSV or JSON Lines. The whole file is checked first, and importing it twice does no harm.',
          '支持 CSV 或 JSON Lines 格式的签到记录或期初余额。先校验整个文件，重复导入不会出错。',
        )}
      >
        <FileInput
          label={t('File', '文件')}
          placeholder={t('Choose a file', '选择文件')}
          leftSection={<FileUp size={16} />}
          value={file}
          onChange={(chosen) => {
            setFile(chosen);
            start.reset();
          }}
        />
        <SimpleGrid cols={{ base: 1, xs: 2, md: 3 }}>
          <NativeSelect
            label={t('Encoding', '编码')}
            data={['utf-8', 'gb18030', 'big5', 'utf-16le', 'windows-1252']}
            {...bound('encoding')}
          />
          <NativeSelect
            label={t('Date order', '日期顺序')}
            data={[{ value: '', label: found }, 'DD/MM/YYYY', 'MM/DD/YYYY', 'YY-MM-DD']}
            {...bound('dateFormat')}
          />
          <ZoneInput
            label={t('Zone of times without an offset', '无时区时间所属的时区')}
            placeholder={settings.timeZone}
            value={options.timeZone ?? ''}
            onChange={(zone) => choose('timeZone', zone)}
          />
          <TextInput label={t('User column', '用户列')} placeholder={found} {...bound('userColumn')} />
          <TextInput label={t('Date column', '日期列')} placeholder={found} {...bound('dateColumn')} />
          <NativeSelect
            label={t('Contents', '内容')}
            {...bound('contents')}
            data={[
              { value: '', label: found },
              { value: 'days', label: t('Check-ins', '签到记录') },
              { value: 'balances', label: t('Balances', '余额') },
            ]}
          />
        </SimpleGrid>
        <Group gap="xs">
          {startButton(true, t('Dry run', '试运行'))}
          {startButton(false, t('Import', '导入'))}
        </Group>
        <Failure error={start.error} />
        {start.data && <ImportJob program={program} id={start.data.id} />}
      </Panel>
      <ExportPanel program={program} />
    </Page>
  );
}

function ImportJob({ program, id }: { program: string; id: string }): ReactNode {
  const { t } = useLanguage();
  const query = useApi(
    'getJob',
    { program, id },
    { refetchInterval: ({ state }) => state.data?.state === 'running' && PROGRESS_MS },
  );
  return (
    <Loaded query={query} height={40}>
      {(job) => {
        const columns = Object.values((job.result?.columns ?? {}) as Record<string, string>).join(', ');
        return (
          <>
            <JobRow program={program} job={job} />
            {job.result?.dryRun === true && (
              <Alert color="blue" className="users-text">
                {t(`Nothing was stored. These columns were read: ${columns}`, `未保存任何数据。读取的列：${columns}`)}
              </Alert>
            )}
          </>
        );
      }}
    </Loaded>
  );
}
