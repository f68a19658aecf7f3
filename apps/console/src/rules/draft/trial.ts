import { DaymarkError, type Answer } from '@daymark/client';
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useSession } from '../../session';
import type { Settings } from '../settings';
import { isMistyped } from './faults';

const TYPING_MS = 250;
const REFUSALS = ['invalid_request', 'calendar_is_fixed', 'grant_too_large'];

export type Paydays = Answer<'previewProgram'>['days'];

export interface Trial {
  readonly days?: Paydays;
  /** This is data and no error, so that it stays until the next answer. */
  readonly refusal?: DaymarkError;
}

/** Whether the service would take the settings from this key, and what they would pay. */
export function useTrial(program: string, settings: Settings, from: string): UseQueryResult<Trial> {
  const { client } = useSession();
  const [body] = useDebouncedValue(settings, TYPING_MS);
  const queryFn = async (): Promise<Trial> => {
    if (isMistyped(body)) return {};
    try {
      await client.putProgram({ program, body, dryRun: 'true' });
      return await client.previewProgram({ body, from });
    } catch (error) {
      if (error instanceof DaymarkError && REFUSALS.includes(error.code)) return { refusal: error };
      throw error;
    }
  };
  return useQuery({
    queryKey: ['trial', program, isMistyped(body) || body, from],
    queryFn,
    placeholderData: keepPreviousData,
  });
}
