import { useSyncExternalStore } from 'react';
import type { Settings } from '../settings';
import type { Stored } from '../stored';

export interface Edit {
  /** What was stored when the editing began. */
  readonly base: Stored;
  readonly settings: Settings;
}

/** By program. Edits outlast a visit to another page, and the browser asks before it drops them. */
const edits = new Map<string, Edit>();
const listeners = new Set<() => void>();

export function editOf(program: string): Edit | undefined {
  return edits.get(program);
}

export function keepEdit(program: string, edit: Edit | undefined): void {
  if (edit) edits.set(program, edit);
  else edits.delete(program);
  onbeforeunload = edits.size > 0 ? (event): void => event.preventDefault() : null;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

export function useEdit(program: string): Edit | undefined {
  return useSyncExternalStore(subscribe, () => editOf(program));
}
