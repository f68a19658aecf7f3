import type { Answer, Input, OperationName } from '@daymark/client';
import {
  useMutation,
  useQuery,
  useQueryClient,
  type UseMutationResult,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query';
import { REFRESH_MS } from './network';
import { useSession } from './session';

export const LIVE = { refetchInterval: REFRESH_MS };

/** A change that is made counts as made, however long the reads after it hang. */
const LONGEST_REREAD_MS = 2000;

/** Reads one operation, and keeps it up to date. */
export function useApi<Name extends OperationName>(
  name: Name,
  input: Input<Name>,
  options: Pick<UseQueryOptions<Answer<Name>>, 'refetchInterval' | 'placeholderData' | 'enabled'> = {},
): UseQueryResult<Answer<Name>> {
  const read = useSession().client[name] as unknown as (input: Input<Name>) => Promise<Answer<Name>>;
  return useQuery({ queryKey: [name, input], queryFn: () => read(input), ...options });
}

/** Makes a change, and then reads again all that is on the screen. Also after an error, which may be a lost answer. */
export function useChange<Result, Given = void>(
  change: (given: Given) => Promise<Result>,
): UseMutationResult<Result, Error, Given> {
  const queries = useQueryClient();
  return useMutation({
    mutationFn: change,
    onSuccess: () =>
      Promise.race([queries.invalidateQueries(), new Promise((resolve) => setTimeout(resolve, LONGEST_REREAD_MS))]),
    onError: () => void queries.invalidateQueries(),
  });
}
