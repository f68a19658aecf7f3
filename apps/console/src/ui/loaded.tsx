import { Skeleton, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { Failure } from './failure';

interface Props<Data> {
  readonly query: { readonly data: Data | undefined; readonly error: Error | null };
  readonly height?: number;
  readonly children: (data: Data) => ReactNode;
}

/** Data that could not be read again stays, under the reason. */
export function Loaded<Data>({ query: { data, error }, height = 80, children }: Props<Data>): ReactNode {
  if (data === undefined && !error) return <Skeleton height={height} />;
  return (
    <Stack gap="md">
      <Failure error={error} />
      {data !== undefined && children(data)}
    </Stack>
  );
}
