import type { Script } from '@daymark/redis';
import { NO_RECORD } from '../codec/record';
import { partitionScript } from '../outbox/outbox.repository';
import recordLua from './lua/record.lua';

/** Makes a script that may call the helpers in `partition.lua` and `record.lua`. */
export function recordScript(source: string, ...helpers: string[]): Script {
  return partitionScript(source, recordLua, ...helpers);
}

const SLOT_BYTES = 3;
const FENCE_BYTES = 9;

/** A member's value in a bucket, as `record.lua` lays it out. */
export interface Value {
  /** Empty if there is none. */
  readonly record: Buffer;
  /** Names the change that MySQL is deciding for this member, if there is one. */
  readonly fenceToken: string | null;
}

export function parseValue(value: Buffer | null): Value {
  if (value === null) return { record: NO_RECORD, fenceToken: null };
  if (value[SLOT_BYTES] !== 0) return { record: value.subarray(SLOT_BYTES), fenceToken: null };
  const end = SLOT_BYTES + FENCE_BYTES;
  return { record: value.subarray(end), fenceToken: value.toString('latin1', SLOT_BYTES + 1, end) };
}

export function slotOf(value: Buffer): number {
  return value.readUIntBE(0, SLOT_BYTES);
}
