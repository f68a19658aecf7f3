import { DaymarkError } from '@daymark/client';
import { Alert, Button, Fieldset, FileButton, Group, Loader, Stack, Text } from '@mantine/core';
import { FileUp } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { useLanguage } from '../language';
import { isInconclusive } from '../network';
import type { PageProps } from '../shell/pages';
import { Failure } from '../ui/failure';
import { Page, Panel } from '../ui/layout';
import { useAttempt, type Attempt } from './attempt';
import { ExportPanel } from './export-panel';
import { OptionsForm, type Options } from './options-form';
import { Outcome } from './outcome';

export function ImportPage({ program, settings }: PageProps): ReactNode {
  const { t } = useLanguage();
  return (
    <Page title={t('Import and export', '导入与导出')}>
      <ImportPanel program={program} zone={settings.timeZone} />
      <ExportPanel program={program} />
    </Page>
  );
}

function ImportPanel({ program, zone }: { program: string; zone: string }): ReactNode {
  const { t } = useLanguage();
  const [file, setFile] = useState<File>();
  const [options, setOptions] = useState<Options>({});
  const [showsOptions, setShowsOptions] = useState(false);
  const forgetChoice = useRef<() => void>(null);
  const attempt = useAttempt(program);
  const { upload, isUploading, uploadError, job } = attempt;
  const failedJob = job?.state === 'failed' ? job.id : undefined;
  useEffect(() => {
    if (failedJob) setShowsOptions(true);
  }, [failedJob]);

  const choose = (chosen: File | null): void => {
    // Otherwise choosing the same file again, once it is mended, would be no change.
    forgetChoice.current?.();
    if (!chosen) return;
    setFile(chosen);
    attempt.start({ file: chosen, options, isCheck: true });
  };
  const isBusy = isUploading || job?.state === 'running';
  const isImporting = isBusy && upload?.isCheck === false;
  // A check speaks only for the file and the options that it had.
  const isCurrent = upload?.options === options;
  const mayImport = isCurrent && (upload.isCheck ? job?.state === 'done' : isInconclusive(uploadError));

  return (
    <Panel
      title={t('Import', '导入')}
      hint={t(
        'Check-ins, streaks or opening balances, as CSV or JSON Lines. You see how the file is read before anything is stored, and importing it twice does no harm.',
        '支持 CSV 或 JSON Lines 格式的签到记录、连签汇总或期初余额。保存前会先显示识别结果，重复导入不会重复计算。',
      )}
    >
      <Fieldset variant="unstyled" disabled={isImporting} miw={0}>
        <Stack gap="sm">
          <Group gap="xs">
            <FileButton onChange={choose} resetRef={forgetChoice}>
              {(props) => (
                <Button {...props} variant={file ? 'default' : 'filled'} leftSection={<FileUp size={16} />}>
                  {file ? t('Choose again', '重新选择') : t('Choose a file', '选择文件')}
                </Button>
              )}
            </FileButton>
            <Text size="sm" className="users-text">
              {file?.name}
            </Text>
          </Group>
          <News attempt={attempt} isCurrent={isCurrent} />
          {file && (
            <details open={showsOptions} onToggle={({ currentTarget }) => setShowsOptions(currentTarget.open)}>
              <Text component="summary" size="sm" mb="xs" style={{ cursor: 'pointer' }}>
                {t('How to read the file', '读取选项')}
              </Text>
              <OptionsForm
                options={options}
                onChange={setOptions}
                programZone={zone}
                error={isCurrent ? uploadError : null}
              />
            </details>
          )}
        </Stack>
      </Fieldset>
      {file && (
        <Group gap="xs">
          <Button disabled={!mayImport} onClick={() => attempt.start({ file, options, isCheck: false })}>
            {t('Import', '导入')}
          </Button>
          {isUploading ? (
            <Button variant="default" onClick={attempt.stop}>
              {t('Stop the upload', '停止上传')}
            </Button>
          ) : (
            <Button
              variant="default"
              disabled={isImporting}
              onClick={() => attempt.start({ file, options, isCheck: true })}
            >
              {t('Check again', '重新检查')}
            </Button>
          )}
        </Group>
      )}
    </Panel>
  );
}

function News({ attempt, isCurrent }: { attempt: Attempt; isCurrent: boolean }): ReactNode {
  const { t } = useLanguage();
  const { upload, isUploading, uploadError, job, jobError } = attempt;
  if (!upload) return null;
  if (isUploading) {
    return (
      <Group gap="xs" role="status">
        <Loader size="xs" />
        <Text size="sm">{t('Uploading…', '正在上传…')}</Text>
      </Group>
    );
  }
  if (!upload.isCheck && isInconclusive(uploadError)) {
    return (
      <Alert color="yellow">
        {t(
          'Daymark did not confirm the import, which may have begun. Importing again does no harm.',
          '导入未得到确认，可能已经开始。可以放心再次导入。',
        )}
      </Alert>
    );
  }
  if (uploadError instanceof DaymarkError && uploadError.errors.length > 0) {
    return isCurrent && <Alert color="red">{t('Mend the option that is marked in red.', '请修改标红的选项。')}</Alert>;
  }
  // Bad rows stay in sight while their remedy is filled in.
  if (!isCurrent && job?.state !== 'failed') {
    return (
      <Alert color="blue">{t('The options have changed. Check the file again.', '选项已修改，请重新检查。')}</Alert>
    );
  }
  return (
    <>
      <Failure error={uploadError ?? jobError} />
      {job && <Outcome job={job} isCheck={upload.isCheck} />}
    </>
  );
}
