import { ByteReader, readFacts, writeFacts, type ByteWriter } from '@daymark/common';
import type { Fact, UserId } from '@daymark/rules';

/** A change as `commit.lua` reads it and as the outbox holds it. */
export interface PackedChange {
  readonly programKey: number;
  readonly userId: UserId;
  readonly at: number;
  readonly by: string;
  readonly before: Buffer;
  readonly after: Buffer;
  readonly facts: readonly Fact[];
}

export function writeChange(out: ByteWriter, change: PackedChange): void {
  out.sized(1, () => out.utf8(change.userId));
  out.uint(change.before.length, 2).bytes(change.before);
  out.uint(change.after.length, 2).bytes(change.after);
  out.sized(4, () => {
    writeFacts(out.varint(change.programKey).varint(change.at).text(change.by), change.facts);
  });
}

export function readChanges(bytes: Buffer): PackedChange[] {
  const changes: PackedChange[] = [];
  for (const input = new ByteReader(bytes); !input.isDone;) {
    const userId = input.utf8(input.uint(1)) as UserId;
    const before = input.bytes(input.uint(2));
    const after = input.bytes(input.uint(2));
    input.uint(4);
    const programKey = input.varint();
    changes.push({ programKey, userId, at: input.varint(), by: input.text(), before, after, facts: readFacts(input) });
  }
  return changes;
}
