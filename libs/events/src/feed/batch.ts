import { ByteReader, ByteWriter, readFacts, writeFacts } from '@daymark/common';
import type { Change } from '@daymark/member-store';
import type { UserId } from '@daymark/rules';

/** What the feed keeps of a change. */
export interface FeedChange extends Pick<Change, 'userId' | 'at' | 'by' | 'version' | 'facts'> {
  /** How many events of the batch come before this change's. */
  readonly offset: number;
}

export interface Batch {
  readonly firstNumber: number;
  readonly lastNumber: number;
  readonly changes: Buffer;
}

export function writeFeedChange(out: ByteWriter, change: Omit<FeedChange, 'offset'>, offset: number): void {
  out.varint(offset).sized(1, () => out.utf8(change.userId));
  writeFacts(out.varint(change.at).varint(change.version).text(change.by), change.facts);
}

/** Every batch with a change of this user's has these bytes, and so may others. */
export function traceOf(userId: UserId): Buffer {
  const out = new ByteWriter();
  out.sized(1, () => out.utf8(userId));
  return out.take();
}

export function packChanges(changes: readonly FeedChange[]): Buffer {
  const out = new ByteWriter();
  for (const change of changes) writeFeedChange(out, change, change.offset);
  return out.take();
}

export function unpackChanges(bytes: Buffer): FeedChange[] {
  const changes: FeedChange[] = [];
  for (const input = new ByteReader(bytes); !input.isDone;) {
    changes.push({
      offset: input.varint(),
      userId: input.utf8(input.uint(1)) as UserId,
      at: input.varint(),
      version: input.varint(),
      by: input.text(),
      facts: readFacts(input),
    });
  }
  return changes;
}
