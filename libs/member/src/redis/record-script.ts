import { partitionScript } from '@daymark/outbox';
import type { Script } from '@daymark/redis';
import { NO_RECORD } from '../codec/record';
import recordLua from './lua/record.lua';

/** Makes a script that may call the helpers in `partition.lua` and `record.lua`. */
export function recordScript(source: string): Script {
  return partitionScript(source, recordLua);
}

const SLOT_BYTES = 3;
const MARK_BYTES = 9;

/** A member's value in a bucket, as `record.lua` lays it out. */
export interface Value {
  /** Empty if there is none. */
  readonly record: Buffer;
  /** Names the change that MySQL is deciding for this member, if there is one. */
  readonly busyToken: string | null;
}

export function parseValue(value: Buffer | null): Value {
  if (value === null) return { record: NO_RECORD, busyToken: null };
  if (value[SLOT_BYTES] !== 0) return { record: value.subarray(SLOT_BYTES), busyToken: null };
  const end = SLOT_BYTES + MARK_BYTES;
  return { record: value.subarray(end), busyToken: value.toString('latin1', SLOT_BYTES + 1, end) };
}

export function slotOf(value: Buffer): number {
  return value.readUIntBE(0, SLOT_BYTES);
}
