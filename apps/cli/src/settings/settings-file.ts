import { readFile } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import type { Schemas } from '@daymark/client';
import { LaunchError } from '../launch.error';
import { messageOf } from '../report';

/** The id and the clock belong to one program, and never travel with its rules. */
export function rulesOf<T extends { id?: unknown; clock?: unknown }>({
  id,
  clock,
  ...settings
}: T): Omit<T, 'id' | 'clock'> {
  return settings;
}

/** `-` is the standard input. The service checks the fields. */
export async function readSettingsFile(path: string): Promise<Schemas['ProgramBody']> {
  try {
    const contents = await (path === '-' ? text(process.stdin) : readFile(path, 'utf8'));
    // Trimming also takes off a byte order mark.
    const settings: unknown = JSON.parse(contents.trim());
    if (typeof settings !== 'object' || settings === null || Array.isArray(settings))
      throw new Error('it is no JSON object');
    return rulesOf(settings as Schemas['ProgramBody']);
  } catch (error) {
    throw new LaunchError(`Cannot read settings from ${path}: ${messageOf(error)}`);
  }
}
