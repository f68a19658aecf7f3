import { createClient, DaymarkError, type Client, type Schemas } from '@daymark/client';
import { Container } from '@mantine/core';
import { useSessionStorage } from '@mantine/hooks';
import { QueryCache, QueryClient, QueryClientProvider, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { createContext, use, useCallback, useMemo, type ComponentType, type ReactNode } from 'react';
import { REFRESH_MS, untilAnswered } from './network';
import { Loaded } from './ui/loaded';
import { unconfirmed } from './unconfirmed/store';

export const SERVICE_URL = new URL('..', location.href).href;

type OwnKey = Schemas['OwnKeyAnswer'];

export interface Session extends Omit<OwnKey, 'permissions'> {
  readonly client: Client;
  readonly may: (permission: OwnKey['permissions'][number]) => boolean;
  readonly signOut: () => void;
}

const SessionContext = createContext<Session | null>(null);

export function useSession(): Session {
  return use(SessionContext) as Session;
}

interface Props {
  readonly signIn: ComponentType<{ onKey: (key: string) => void }>;
  readonly children: ReactNode;
}

/** The key lasts as long as the tab. Each key has a cache of its own, so that no data outlives it. */
export function SessionProvider({ signIn: SignIn, children }: Props): ReactNode {
  const [key, setKey, forgetKey] = useSessionStorage({
    key: 'daymark-key',
    defaultValue: '',
    getInitialValueInEffect: false,
  });
  const signOut = useCallback(() => {
    unconfirmed.clear();
    forgetKey();
  }, [forgetKey]);
  const [client, queries] = useMemo(() => {
    const onError = (error: Error): void => {
      if (error instanceof DaymarkError && error.status === 401) signOut();
    };
    // The client retries by itself, and a service on this machine answers also without a network.
    const always = { retry: false, networkMode: 'always' } as const;
    const defaultOptions = { queries: { ...always, refetchInterval: untilAnswered }, mutations: always };
    return [
      createClient({ url: SERVICE_URL, key, retries: 1 }),
      new QueryClient({ queryCache: new QueryCache({ onError }), defaultOptions }),
    ] as const;
  }, [key, signOut]);

  return (
    <QueryClientProvider client={queries} key={key}>
      {key === '' ? (
        <SignIn onKey={setKey} />
      ) : (
        <SignedIn client={client} signOut={signOut}>
          {children}
        </SignedIn>
      )}
    </QueryClientProvider>
  );
}

function SignedIn({
  client,
  signOut,
  children,
}: Pick<Session, 'client' | 'signOut'> & { children: ReactNode }): ReactNode {
  const { data, error } = useOwnKey(client);
  // Once the pages show, they tell what is wrong.
  if (!data) {
    return (
      <Container size="xs" py="xl" component="main">
        <Loaded query={{ data, error }}>{() => null}</Loaded>
      </Container>
    );
  }
  const { permissions, ...own } = data;
  return (
    <SessionContext value={{ ...own, client, signOut, may: (permission) => permissions.includes(permission) }}>
      {children}
    </SessionContext>
  );
}

/** Programs come and go from outside this tab, too. */
export function useOwnKey(client: Client): UseQueryResult<OwnKey> {
  return useQuery({ queryKey: ['own key'], queryFn: () => client.getOwnKey(), refetchInterval: REFRESH_MS });
}
