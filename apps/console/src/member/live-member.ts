import type { Schemas } from '@daymark/client';
import { useQueryClient, type UseQueryResult } from '@tanstack/react-query';
import { useEffect, useRef } from 'react';
import { LIVE, useApi } from '../queries';
import type { Who } from './who';

interface LiveMember {
  readonly query: UseQueryResult<Schemas['MemberAnswer']>;
  /** Undefined until it is known. */
  readonly isBlank: boolean | undefined;
  /** Changes whenever the member does. */
  readonly revision: string;
}

/** Watches the figures and the newest entry. When either changes, all that shows this member is read again. */
export function useLiveMember(who: Who): LiveMember {
  const queries = useQueryClient();
  const query = useApi('getMember', who, LIVE);
  const newest = useApi('listLedger', { ...who, order: 'booked', limit: 1 }, LIVE).data?.items;
  const revision = query.data && newest ? JSON.stringify([query.data, newest]) : '';
  const shown = useRef(revision);
  useEffect(() => {
    if (shown.current !== '' && shown.current !== revision) {
      void queries.invalidateQueries({
        predicate: ({ queryKey }) => (queryKey[1] as Partial<Who> | undefined)?.userId === who.userId,
      });
    }
    shown.current = revision;
  }, [queries, revision, who.userId]);
  return { query, revision, isBlank: query.data && newest && query.data.firstDay === null && newest.length === 0 };
}
