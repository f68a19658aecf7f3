import { DaymarkError, type Answer } from '@daymark/client';
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useSession } from '../../session';
import type { Settings } from '../settings';

const TYPING_MS = 250;
const REFUSALS = ['invalid_request', 'calendar_is_fixed', 'grant_too_large'];

export type Paydays = Answer<'previewProgram'>['days'];

export interface Trial {
  readonly days?: Paydays;
  readonly refusal?: DaymarkError;
}

/** Whether the service would take the settings from this key, and what they would pay. A refusal is data, so that it stays until the next answer. */
export function useTrial(program: string, settings: Settings, from: string): UseQueryResult<Trial> {
  const { client } = useSession();
  const [body] = useDebouncedValue(settings, TYPING_MS);
  const queryFn = async (): Promise<Trial> => {
    try {
      await client.putProgram({ program, body, dryRun: 'true' });
      return await client.previewProgram({ body, from });
    } catch (error) {
      if (error instanceof DaymarkError && REFUSALS.includes(error.code)) return { refusal: error };
      throw error;
    }
  };
  return useQuery({ queryKey: ['trial', program, body, from], queryFn, placeholderData: keepPreviousData });
}
