import { randomBytes } from 'node:crypto';
import { Terms, type Position } from '@daymark/outbox';
import { RedisStore } from '@daymark/redis';
import type { Day } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import markLua from './lua/mark.lua';
import unmarkLua from './lua/unmark.lua';
import type { Placed } from './placement';
import { parseValue, recordScript } from './record-script';
import { RecordRepository } from './record.repository';
import { bucketKey, dayKey, positionIn, type Space } from './space';

const MARK = recordScript(markLua);
const UNMARK = recordScript(unmarkLua);

/** While a member is marked busy, Redis decides nothing about them. */
export interface BusyMark {
  readonly space: Space;
  readonly member: Placed;
  readonly token: string;
  readonly position: Position;
  /** The record under the mark. Empty if there is none. */
  readonly record: Buffer;
  /** False if MySQL may know more than `record`: the mark replaced an abandoned one, or the space is cold. */
  readonly isRecordCurrent: boolean;
  readonly replacesMark: boolean;
}

@Injectable()
export class BusyMarkRepository {
  constructor(
    private readonly redis: RedisStore,
    private readonly terms: Terms,
    private readonly records: RecordRepository,
  ) {}

  /** Null if the space has changed. */
  async mark(space: Space, member: Placed): Promise<BusyMark | null> {
    const token = randomBytes(6).toString('base64');
    const keys = [space.meta, space.stream, bucketKey(space, member.bucket)];
    const args = [space.programKey, space.term, space.stamp, member.userId, token];
    const reply = await this.redis.run<[number, Buffer | null] | null>(MARK, keys, args);
    if (reply === null) return null;
    const position = positionIn(space, reply[0]);
    this.terms.noteHead(position);
    const { record, busyToken } = parseValue(reply[1]);
    const isRecordCurrent = busyToken === null && (record.length > 0 || space.coldSince === null);
    return { space, member, token, position, record, isRecordCurrent, replacesMark: busyToken !== null };
  }

  async stillStands({ space, member, token }: BusyMark): Promise<boolean> {
    const [loaded] = await this.records.load(space.programKey, [{ space, members: [member] }]);
    return parseValue(loaded?.values[0] ?? null).busyToken === token;
  }

  /** Does nothing if the mark no longer stands. */
  async unmark(mark: BusyMark, record: Buffer, bits: ReadonlyMap<Day, boolean>, isChanged: boolean): Promise<void> {
    const { space, member, token } = mark;
    const days = [...bits.keys()].map((day) => dayKey(space, day));
    const mayBeErased = record.length === 0 && (isChanged || mark.replacesMark);
    const values = [...bits.values()].map(Number).join('');
    const args = [space.programKey, space.epoch, member.userId, token, record, values, Number(mayBeErased)];
    await this.redis.run(UNMARK, [space.meta, space.stream, bucketKey(space, member.bucket), ...days], args);
  }
}
