import { useEffect, useState } from 'react';
import { useChange } from '../../queries';
import type { Settings } from '../settings';
import { useStore, type Stored } from '../stored';
import { isSame, rebase } from './compare';
import { editOf, keepEdit, useEdit } from './unsaved';

/** A program's settings on their way from the form to the service. */
export interface Draft {
  readonly settings: Settings;
  /** `outdated`: the stored settings have changed since `base`. */
  readonly state: 'untouched' | 'edited' | 'outdated' | 'saving' | 'saved';
  readonly base: Settings;
  readonly saveError: Error | null;
  /** Rises when the form must forget what is half typed. */
  readonly round: number;
  readonly change: (settings: Settings) => void;
  readonly save: () => void;
  readonly discard: () => void;
  readonly keepBoth: () => void;
}

export function useDraft(program: string, stored: Stored): Draft {
  const edit = useEdit(program);
  const { base, settings } = edit ?? { base: stored, settings: stored.settings };
  const [round, setRound] = useState(0);
  const store = useStore(program);
  const saving = useChange(async () => {
    const saved = await store(settings, base);
    // What was typed meanwhile is still unsaved.
    const typed = editOf(program)?.settings ?? settings;
    keepEdit(program, typed === settings ? undefined : { base: saved, settings: typed });
  });

  // The first is also how a save shows whose answer was lost.
  const isStored = isSame(settings, stored.settings);
  const isSpent =
    edit !== undefined && !saving.isPending && (isStored || (saving.isIdle && isSame(settings, base.settings)));
  useEffect(() => {
    if (isSpent) keepEdit(program, undefined);
  }, [isSpent, program]);

  const stateOf = (): Draft['state'] => {
    if (saving.isPending) return 'saving';
    if (!edit || isSpent) return saving.isIdle ? 'untouched' : 'saved';
    return base.etag === stored.etag ? 'edited' : 'outdated';
  };
  const restart = (next?: Settings): void => {
    saving.reset();
    keepEdit(program, next && { base: stored, settings: next });
    setRound(round + 1);
  };
  return {
    settings,
    state: stateOf(),
    base: base.settings,
    saveError: stateOf() === 'edited' ? saving.error : null,
    round,
    change: (changed) => {
      if (!saving.isPending) saving.reset();
      keepEdit(program, { base, settings: changed });
    },
    save: () => saving.mutate(),
    discard: () => restart(),
    keepBoth: () => restart(rebase(base.settings, settings, stored.settings)),
  };
}
