import type { CallOptions, Schemas } from '@daymark/client';
import { useQuery, useQueryClient, type UseQueryResult } from '@tanstack/react-query';
import { LIVE } from '../queries';
import { useSession } from '../session';
import { settingsOf, type Settings } from './settings';

export interface Stored {
  readonly settings: Settings;
  readonly etag: string;
}

async function tagged(call: (options: CallOptions) => Promise<Schemas['ProgramAnswer']>): Promise<Stored> {
  let etag = '';
  const answer = await call({ onETag: (given) => (etag = given) });
  return { settings: settingsOf(answer), etag };
}

export function useStored(program: string): UseQueryResult<Stored> {
  const { client } = useSession();
  const queryFn = (): Promise<Stored> => tagged((options) => client.getProgram({ program }, options));
  return useQuery({ queryKey: ['stored settings', program], queryFn, ...LIVE });
}

/** Replaces the settings, unless they are no longer those that the user has seen. */
export function useStore(program: string): (settings: Settings, seen: Stored) => Promise<Stored> {
  const { client } = useSession();
  const queries = useQueryClient();
  return async (body, { etag: ifMatch }) => {
    const stored = await tagged((options) => client.putProgram({ program, body }, { ...options, ifMatch }));
    queries.setQueryData(['stored settings', program], stored);
    return stored;
  };
}
