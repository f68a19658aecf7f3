import type { Schemas } from '@daymark/client';
import { Alert, ScrollArea, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { wordProblem, wordRow } from '../errors/wording';
import { useLanguage } from '../language';

/** Why a job failed, with an import's bad rows. */
export function JobFailure({ error }: { error: NonNullable<Schemas['Job']['error']> }): ReactNode {
  const { t, number } = useLanguage();
  const { badRows = [], badRowCount = 0 } = error;
  return (
    <Alert color="red" className="users-text">
      <Stack gap={6}>
        <Text size="sm" fw={550}>
          {wordProblem(error, t)}
          {badRowCount > 1 && t(` ${number(badRowCount)} rows are at fault.`, `共有 ${number(badRowCount)} 行有问题。`)}
          {badRowCount > badRows.length &&
            t(` These are the first ${badRows.length}.`, `以下是前 ${badRows.length} 行。`)}
        </Text>
        <ScrollArea.Autosize mah={300} type="auto" offsetScrollbars="y">
          {badRows.map((row, index) => (
            <Text key={index} size="sm" mb={4}>
              <b>{t(`Line ${row.line}: `, `第 ${row.line} 行：`)}</b>
              {wordRow(row, t)}
            </Text>
          ))}
        </ScrollArea.Autosize>
      </Stack>
    </Alert>
  );
}
