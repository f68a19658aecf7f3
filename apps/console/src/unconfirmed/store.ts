import type { OperationName } from '@daymark/client';
import { useSyncExternalStore } from 'react';

const STORAGE_KEY = 'daymark-unconfirmed';

/** A change that was sent, and of which the service has not said whether it was made. */
export interface Unconfirmed {
  readonly idempotencyKey: string;
  readonly name: OperationName;
  readonly input: { readonly program: string; readonly userId?: string };
  readonly summary: string;
  readonly isOnItsWay: boolean;
}

const listeners = new Set<() => void>();

/** They outlive their dialog, their page and a reload. */
let changes = (JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '[]') as Unconfirmed[]).map((change): Unconfirmed => ({
  ...change,
  isOnItsWay: false,
}));

function replaceAll(next: Unconfirmed[]): void {
  changes = next;
  sessionStorage.setItem(STORAGE_KEY, JSON.stringify(next));
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

function without({ idempotencyKey }: Unconfirmed): Unconfirmed[] {
  return changes.filter((change) => change.idempotencyKey !== idempotencyKey);
}

export const unconfirmed = {
  all: (): readonly Unconfirmed[] => changes,
  keep: (change: Unconfirmed): void => replaceAll([...without(change), change]),
  forget: (change: Unconfirmed): void => replaceAll(without(change)),
  clear: (): void => replaceAll([]),
};

export function useUnconfirmed(): readonly Unconfirmed[] {
  return useSyncExternalStore(subscribe, unconfirmed.all);
}
