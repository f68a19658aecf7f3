import { DaymarkError, type Client, type Schemas } from '@daymark/client';
import diff from 'microdiff';
import { rulesOf } from './settings-file';

interface Change {
  readonly field: string;
  readonly from?: unknown;
  readonly to?: unknown;
}

export interface Comparison {
  /** Of the settings that were compared. Undefined if there is no such program. */
  readonly etag: string | undefined;
  readonly changes: readonly Change[];
}

/** A dry run fills in the file's defaults, so the changes are those that a push would make. */
export async function compare(client: Client, program: string, body: Schemas['ProgramBody']): Promise<Comparison> {
  const wanted = await client.putProgram({ program, body, dryRun: 'true' });
  let etag: string | undefined;
  const present = await client.getProgram({ program }, { onETag: (tag) => (etag = tag) }).catch((error: unknown) => {
    if (error instanceof DaymarkError && error.code === 'program_not_found') return {};
    throw error;
  });
  const changes = diff(rulesOf(present), rulesOf(wanted)).map(({ path, ...change }) => ({
    field: path.join('.').replace(/\.(\d+)/g, '[$1]'),
    from: 'oldValue' in change ? (change.oldValue as unknown) : undefined,
    to: 'value' in change ? (change.value as unknown) : undefined,
  }));
  return { etag, changes: changes.sort((a, b) => a.field.localeCompare(b.field, 'en', { numeric: true })) };
}

export function printChanges({ changes }: Comparison): void {
  const show = (value: unknown): string => (value === undefined ? '(none)' : JSON.stringify(value));
  for (const { field, from, to } of changes) process.stdout.write(`${field}: ${show(from)} -> ${show(to)}\n`);
}
