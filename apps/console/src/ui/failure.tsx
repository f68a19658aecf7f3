import { Alert } from '@mantine/core';
import type { ReactNode } from 'react';
import { wordError } from '../errors/wording';
import { useLanguage } from '../language';

export function Failure({ error }: { error: Error | null }): ReactNode {
  const { t } = useLanguage();
  if (!error) return null;
  return (
    <Alert color="red" className="users-text">
      {[...new Set(wordError(error, t))].map((line) => (
        <div key={line}>{line}</div>
      ))}
    </Alert>
  );
}
