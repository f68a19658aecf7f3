import { randomBytes } from 'node:crypto';
import { Terms, type Position } from '@daymark/outbox';
import { RedisStore, type RedisArgument } from '@daymark/redis';
import type { Day } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { ByteWriter } from '../codec/bytes';
import markLua from './lua/mark.lua';
import unmarkLua from './lua/unmark.lua';
import type { Placed } from './placement';
import { parseValue, recordScript } from './record-script';
import { RecordRepository } from './record.repository';
import { guardOf, bucketKey, dayKey, positionIn, type Space } from './space';

const MARK = recordScript(markLua);
const UNMARK = recordScript(unmarkLua);
/** About two milliseconds of Redis's time. */
const BITS_PER_SCRIPT = 1000;

/** While a member is marked busy, Redis decides nothing about them. */
export interface BusyMark {
  readonly space: Space;
  readonly member: Placed;
  /** The record under the mark. Empty if there is none. */
  readonly record: Buffer;
  /** False if MySQL may know more than `record`: the mark replaced an abandoned one, or the space is cold. */
  readonly isRecordCurrent: boolean;
  readonly replacesMark: boolean;
}

/** Members of one partition who were marked together. */
export interface Marking {
  readonly space: Space;
  readonly token: string;
  readonly position: Position;
  readonly marks: readonly BusyMark[];
}

export interface WriteBack {
  readonly mark: BusyMark;
  readonly record: Buffer;
  readonly bits: ReadonlyMap<Day, boolean>;
  readonly isChanged: boolean;
}

@Injectable()
export class BusyMarkRepository {
  private readonly out = new ByteWriter();

  constructor(
    private readonly redis: RedisStore,
    private readonly terms: Terms,
    private readonly records: RecordRepository,
  ) {}

  /** Null if the space has changed. */
  async mark(space: Space, members: readonly Placed[]): Promise<Marking | null> {
    const token = randomBytes(6).toString('base64');
    const keys = [space.meta, space.stream, ...members.map(({ bucket }) => bucketKey(space, bucket))];
    const args = [...guardOf(space), token, ...members.map(({ userId }) => userId)];
    const reply = await this.redis.run<[number, ...(Buffer | null)[]] | null>(MARK, keys, args);
    if (reply === null) return null;
    const [head, ...values] = reply;
    const position = positionIn(space, head);
    this.terms.noteHead(position);
    const marks = members.map((member, index) => {
      const { record, busyToken } = parseValue(values[index] ?? null);
      const isRecordCurrent = busyToken === null && (record.length > 0 || space.coldSince === null);
      return { space, member, record, isRecordCurrent, replacesMark: busyToken !== null };
    });
    return { space, token, position, marks };
  }

  async standing({ space, token, marks }: Marking): Promise<BusyMark[]> {
    const [loaded] = await this.records.load(space.programKey, [{ space, members: marks.map(({ member }) => member) }]);
    return marks.filter((_, index) => parseValue(loaded?.values[index] ?? null).busyToken === token);
  }

  /** Skips the members whose marks no longer stand. */
  async unmark(marking: Marking, writes: readonly WriteBack[]): Promise<void> {
    for (let start = 0, end = 0; start < writes.length; start = end) {
      for (let bits = 0; end < writes.length && bits < BITS_PER_SCRIPT; end++) bits += writes[end]?.bits.size ?? 0;
      await this.unmarkAtOnce(marking, writes.slice(start, end));
    }
  }

  private async unmarkAtOnce({ space, token }: Marking, writes: readonly WriteBack[]): Promise<void> {
    const keys = [space.meta, space.stream, ...writes.map(({ mark }) => bucketKey(space, mark.member.bucket))];
    const mayBeErased = writes.some(
      ({ mark, record, isChanged }) => record.length === 0 && (isChanged || mark.replacesMark),
    );
    const args: RedisArgument[] = [space.programKey, space.epoch, token, Number(mayBeErased)];
    const dayIndexes = new Map<Day, number>();
    for (const { mark, record, bits } of writes) {
      for (const [day, isSet] of bits) {
        if (!dayIndexes.has(day)) dayIndexes.set(day, keys.push(dayKey(space, day)));
        this.out.uint(dayIndexes.get(day) ?? 0, 2).uint(Number(isSet), 1);
      }
      args.push(mark.member.userId, record, this.out.take());
    }
    await this.redis.run(UNMARK, keys, args);
  }
}
