import { Problem } from '@daymark/common';

const MAX_QUOTED_LENGTH = 60;

/** Why a file cannot be imported, and what to do about it. */
export class ImportFault extends Problem {
  constructor(detail: string) {
    super(422, 'unreadable_file', detail);
  }
}

/** A fault of one row. The reader adds the line. */
export class RowFault extends Error {}

export function faultAt(line: number, detail: string): ImportFault {
  return new ImportFault(`In line ${line}, ${detail}`);
}

export function quoted(value: string): string {
  return JSON.stringify(value.length > MAX_QUOTED_LENGTH ? `${value.slice(0, MAX_QUOTED_LENGTH)}…` : value);
}
