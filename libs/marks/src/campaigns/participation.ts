import { groupBy, ignore, SharedRuns } from '@daymark/common';
import { place, Spaces } from '@daymark/member';
import type { Program } from '@daymark/program';
import { Locks, RedisAway } from '@daymark/redis';
import type { UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { PinnedTransaction } from '../pinned-transaction';
import { BloomFilter, type Campaign } from './bloom-filter';
import { CampaignRepository } from './campaign.repository';

const USERS_PER_READ = 2000;

/** Who has joined a campaign. MySQL knows, and a Bloom filter spares it most of the questions whose answer is no. */
@Injectable()
export class Participation {
  private readonly fills = new SharedRuns<string, void>();

  constructor(
    private readonly locks: Locks,
    private readonly spaces: Spaces,
    private readonly pinned: PinnedTransaction,
    private readonly campaigns: CampaignRepository,
    private readonly filter: BloomFilter,
  ) {}

  /** The filter hears of it before the commit, so it never says no to a user who has joined. */
  async join(program: Program, name: string, userId: UserId): Promise<boolean> {
    const campaign = await this.campaigns.get(program.key, name);
    return this.pinned.run(program, place(userId).partition, async (sql, space) =>
      (await this.filter.add(space, campaign, [userId])) === null ? null : this.campaigns.join(sql, campaign, userId),
    );
  }

  async hasJoined(program: Program, name: string, userId: UserId): Promise<boolean> {
    const campaign = await this.campaigns.get(program.key, name);
    const verdict = await this.spaces
      .within(program.key, place(userId).partition, (space) => this.filter.test(space, campaign, userId))
      .catch((error: unknown) => {
        if (error instanceof RedisAway) return 'maybe';
        throw error;
      });
    if (verdict === 'incomplete') {
      // If this is cut short, the next question starts it again.
      const lock = `campaign:${program.key}:${name}`;
      this.fills.run(lock, () => this.locks.holdIfFree(lock, () => this.fill(campaign))).catch(ignore);
    }
    return verdict !== 'no' && this.campaigns.has(campaign, userId);
  }

  private async fill(campaign: Campaign): Promise<void> {
    const spaces = await this.spaces.openAll(campaign.programKey);
    for (let page = await this.campaigns.page(campaign, '' as UserId, USERS_PER_READ); page.length > 0;) {
      const byPartition = groupBy(page, (userId) => place(userId).partition);
      for (const space of spaces) {
        if ((await this.filter.add(space, campaign, byPartition.get(space.partition) ?? [])) === null) return;
      }
      page = await this.campaigns.page(campaign, page.at(-1) as UserId, USERS_PER_READ);
    }
    for (const space of spaces) await this.filter.add(space, campaign, [], true);
  }
}
