import { useSyncExternalStore } from 'react';

/** `#/program/page/subject`. A user id stays in the fragment, and so out of proxies' logs. */
export interface Route {
  readonly program: string;
  readonly page?: string;
  readonly subject?: string;
}

export function linkTo({ program, page = '', subject = '' }: Route): string {
  return `#/${[program, page, subject].filter(Boolean).map(encodeURIComponent).join('/')}`;
}

export function goTo(route: Route): void {
  location.hash = linkTo(route);
}

/** A browser keeps the scroll position when only the fragment changes. */
export function openPagesAtTop(): void {
  addEventListener('hashchange', () => scrollTo(0, 0));
}

function onHashChange(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

export function useRoute(): Partial<Route> {
  const hash = useSyncExternalStore(onHashChange, () => location.hash);
  try {
    const [, program, page, subject] = hash.split('/').map(decodeURIComponent);
    return { program, page, subject };
  } catch {
    return {};
  }
}
