import { DaymarkError, type Input } from '@daymark/client';
import { NativeSelect, SimpleGrid, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { wordField } from '../errors/wording';
import { useLanguage } from '../language';
import { ZoneInput } from '../ui/zone-input';
import { LAYOUT_NAMES } from './reading';

export type Options = Omit<Input<'startImport'>, 'program' | 'body' | 'dryRun'>;

interface Props {
  readonly options: Options;
  readonly onChange: (options: Options) => void;
  readonly programZone: string;
  readonly error: Error | null;
}

/** The remedies in errors/row-words.ts name these fields by their labels. */
export function OptionsForm({ options, onChange, programZone, error }: Props): ReactNode {
  const { t } = useLanguage();
  const choose = (field: keyof Options, value: string): void => onChange({ ...options, [field]: value || undefined });
  const bound = (field: keyof Options): object => {
    const fault = error instanceof DaymarkError ? error.errors.find((one) => one.field === field) : undefined;
    return {
      value: options[field] ?? '',
      error: fault && wordField(fault, t),
      onChange: ({ target }: { target: { value: string } }) => choose(field, target.value),
    };
  };
  const found = t('Automatic', '自动识别');
  const contents = (['days', 'streaks', 'balances'] as const).map((value) => ({
    value,
    label: t(...LAYOUT_NAMES[value]),
  }));
  const encodings = [
    { value: '', label: 'UTF-8' },
    { value: 'gb18030', label: t('GB18030 (Simplified Chinese)', 'GB18030（GBK，简体中文）') },
    { value: 'big5', label: t('Big5 (Traditional Chinese)', 'Big5（繁体中文）') },
    { value: 'utf-16le', label: 'UTF-16' },
    { value: 'windows-1252', label: t('Windows-1252 (Western)', 'Windows-1252（西欧）') },
  ];
  const orders = [
    { value: '', label: found },
    { value: 'DD/MM/YYYY', label: t('Day, month, year', '日、月、年') },
    { value: 'MM/DD/YYYY', label: t('Month, day, year', '月、日、年') },
    { value: 'YY-MM-DD', label: t('Year, month, day', '年、月、日') },
  ];
  return (
    <SimpleGrid cols={{ base: 1, xs: 2, md: 3, lg: 4 }} verticalSpacing="xs">
      <NativeSelect
        label={t('The file holds', '文件内容')}
        data={[{ value: '', label: found }, ...contents]}
        {...bound('contents')}
      />
      <NativeSelect label={t('Encoding', '编码')} data={encodings} {...bound('encoding')} />
      <NativeSelect label={t('Date order', '日期顺序')} data={orders} {...bound('dateFormat')} />
      <ZoneInput
        label={t('Zone of the times', '时间所属时区')}
        placeholder={programZone}
        {...bound('timeZone')}
        onChange={(zone) => choose('timeZone', zone)}
      />
      <TextInput label={t('User column', '用户列')} placeholder={found} {...bound('userColumn')} />
      <TextInput label={t('Date column', '日期列')} placeholder={found} {...bound('dateColumn')} />
      <TextInput label={t('Streak column', '连签天数列')} placeholder={found} {...bound('streakColumn')} />
      <TextInput label={t('Total column', '累计天数列')} placeholder={found} {...bound('totalColumn')} />
      <TextInput label={t('Status column', '状态列')} placeholder={found} {...bound('statusColumn')} />
      <TextInput
        label={t('Status values', '状态值含义')}
        placeholder="1:checked,0:missed"
        description={t(
          'checked, made_up, excused, frozen or missed',
          'checked 签到，made_up 补签，excused 豁免，frozen 保护，missed 未签',
        )}
        inputWrapperOrder={['label', 'input', 'error', 'description']}
        {...bound('statusValues')}
      />
      <TextInput
        label={t('Columns to ignore', '忽略的列')}
        placeholder={t('With commas between them', '用逗号分隔')}
        {...bound('ignoreColumns')}
      />
    </SimpleGrid>
  );
}
