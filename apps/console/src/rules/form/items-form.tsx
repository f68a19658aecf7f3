import { Button, Code, Divider, Group, SimpleGrid, Stack, TagsInput, Text } from '@mantine/core';
import { useState, type ReactNode } from 'react';
import { useLanguage } from '../../language';
import { LIVE, useApi } from '../../queries';
import { Panel } from '../../ui/layout';
import { isSame } from '../draft/compare';
import type { Field } from '../draft/field';
import { nameOf } from '../names';
import { itemOf, itemsGiven, type Item, type Settings } from '../settings';
import { NumberField, OPTIONAL, TextField } from './inputs';
import { FaultNote } from './lines';

function bringIntoView(element: HTMLElement | null): void {
  element?.scrollIntoView();
}

/** Each item that a reward gives or that has been described. */
export function ItemsForm({
  program,
  form,
  isSought,
}: {
  program: string;
  form: Field<Settings>;
  isSought: boolean;
}): ReactNode {
  const { t } = useLanguage();
  const items = form.at('items');
  const inUse = itemsGiven(form.value.rewards);
  const codes = [...new Set([...inUse, ...Object.keys(items.value).sort()])];
  const counts = useApi('listItems', { program }, { ...LIVE, enabled: codes.length > 0 }).data?.items;
  const [asked, setAsked] = useState(['en', 'zh']);
  const named = Object.values(items.value).flatMap(({ name }) => (typeof name === 'object' ? Object.keys(name) : []));
  const languages = [...new Set([...asked, ...named])];
  if (codes.length === 0) return null;

  const fieldOf = (code: string): Field<Item> =>
    items.at(code).as(itemOf(items.value, code), (item) => {
      const { [code]: _former, ...others } = items.value;
      items.set(isSame(item, {}) ? others : { ...items.value, [code]: item });
    });
  return (
    <div ref={isSought ? bringIntoView : undefined} style={{ scrollMarginTop: 72 }}>
      <Panel
        title={nameOf('items', t)}
        hint={t(
          'Your app hands an item out by its code. A stock counts all that were ever given, and then the item stops.',
          '你的应用按代码发放奖品。库存包含已发出的数量，发完即止。',
        )}
      >
        {codes.map((code) => (
          <ItemForm
            key={code}
            {...{ code, languages }}
            field={fieldOf(code)}
            isInUse={inUse.includes(code)}
            given={counts?.find((item) => item.code === code)?.given}
          />
        ))}
        <FaultNote words={items.ownFault} />
        <TagsInput
          size="xs"
          label={t('Languages of the names', '名称的语言')}
          placeholder="ja, zh-TW"
          value={languages}
          onChange={setAsked}
        />
      </Panel>
    </div>
  );
}

interface Props {
  readonly code: string;
  readonly field: Field<Item>;
  readonly languages: readonly string[];
  readonly isInUse: boolean;
  readonly given: number | undefined;
}

const LANGUAGE_NAMES: Partial<Record<string, [string, string]>> = {
  en: ['English name', '英文名称'],
  zh: ['Chinese name', '中文名称'],
};

function ItemForm({ code, field, languages, isInUse, given }: Props): ReactNode {
  const { t, number } = useLanguage();
  const name = field.at('name');
  const { value } = name;
  // A plain text is the name in every language.
  const names =
    typeof value === 'object' ? value : Object.fromEntries(languages.map((language) => [language, value ?? '']));
  const byLanguage = name.as(names, (changed) => {
    const filled = Object.entries(changed).filter(([, text]) => text !== '');
    name.set(filled.length > 0 ? Object.fromEntries(filled) : undefined);
  });
  return (
    <Stack gap={6} role="group" aria-label={code}>
      <Group gap="xs">
        <Code className="users-text">{code}</Code>
        <Text size="xs" c="dimmed" flex={1}>
          {given !== undefined && t(`${number(given)} given`, `已发 ${number(given)}`)}
        </Text>
        {!isInUse && (
          <Button variant="subtle" size="compact-xs" onClick={() => field.set({})}>
            {t('No reward gives it: remove', '没有奖励用到它，移除')}
          </Button>
        )}
      </Group>
      <SimpleGrid cols={2} spacing={6}>
        {languages.map((language) => (
          <TextField
            key={language}
            field={byLanguage.at(language)}
            size="xs"
            label={t(...(LANGUAGE_NAMES[language] ?? [`Name (${language})`, `名称（${language}）`]))}
          />
        ))}
        <NumberField
          field={field.at('stock')}
          empty={OPTIONAL}
          size="xs"
          label={t('Stock', '库存')}
          placeholder={t('No limit', '不限')}
        />
        <TextField
          field={field.at('imageUrl')}
          empty={OPTIONAL}
          size="xs"
          label={t('Picture', '图片网址')}
          placeholder="https://"
        />
      </SimpleGrid>
      <FaultNote words={field.ownFault ?? name.ownFault} />
      <Divider mt={6} />
    </Stack>
  );
}
