import { ByteWriter, groupBy } from '@daymark/common';
import type { Sql } from '@daymark/database';
import { OnChanges, type Change, type Reaction } from '@daymark/member-store';
import type { UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { writeFeedChange } from './batch';
import { ErasureRepository } from './erasure.repository';
import { countEvents } from './event';
import { FeedRepository, type NewBatch } from './feed.repository';

/** A batch is decoded whole, so it stays about as small as a page. */
const EVENTS_PER_BATCH = 400;

/** One program's new events, numbered from 1 until the transaction knows how many came before. */
interface Addition {
  readonly programKey: number;
  readonly count: number;
  readonly batches: readonly NewBatch[];
  readonly erasures: readonly { readonly userId: UserId; readonly throughNumber: number }[];
}

const out = new ByteWriter();

function additionOf(programKey: number, changes: readonly Change[]): Addition {
  const batches: NewBatch[] = [];
  const erasures = [];
  let [count, firstNumber, latestAt] = [0, 1, 0];
  const closeBatch = (): void => {
    batches.push({ programKey, firstNumber, lastNumber: count, latestAt, changes: out.take() });
    [firstNumber, latestAt] = [count + 1, 0];
  };
  out.length = 0;
  for (const change of changes) {
    // A merged guest's events still go out: they may tell of an item.
    if (change.isErasure && change.facts.length === 0) {
      erasures.push({ userId: change.userId, throughNumber: count });
    } else if (change.facts.length > 0) {
      writeFeedChange(out, change, count + 1 - firstNumber);
      count += countEvents(change.facts);
      latestAt = Math.max(latestAt, change.at);
      if (count + 1 - firstNumber >= EVENTS_PER_BATCH) closeBatch();
    }
  }
  if (out.length > 0) closeBatch();
  return { programKey, count, batches, erasures };
}

/** Adds every change to its program's feed, in the transaction that stores the change. */
@Injectable()
export class FeedWriter {
  constructor(
    private readonly feed: FeedRepository,
    private readonly erasures: ErasureRepository,
  ) {}

  @OnChanges()
  react(changes: readonly Change[]): Reaction {
    const additions = [...groupBy(changes, ({ program }) => program.key)]
      .map(([programKey, ofProgram]) => additionOf(programKey, ofProgram))
      .filter(({ count, erasures }) => count > 0 || erasures.length > 0);
    return { store: (sql) => this.store(sql, additions) };
  }

  private async store(sql: Sql, additions: readonly Addition[]): Promise<void> {
    if (additions.length === 0) return;
    const heads = await this.feed.reserve(sql, additions);
    const numbered: NewBatch[] = [];
    for (const { programKey, count, batches, erasures } of additions) {
      const base = (heads.get(programKey) ?? count) - count;
      for (const batch of batches) {
        numbered.push({ ...batch, firstNumber: base + batch.firstNumber, lastNumber: base + batch.lastNumber });
      }
      for (const { userId, throughNumber } of erasures) {
        await this.erasures.add(sql, programKey, userId, base + throughNumber);
      }
    }
    await this.feed.add(sql, numbered);
  }
}
