import { ignore, SharedRuns } from '@daymark/common';
import { ShardCache } from '@daymark/member-store';
import type { Program } from '@daymark/program';
import { Locks, RedisAway } from '@daymark/redis';
import type { UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { BloomFilter, type Campaign } from './bloom-filter';
import { CampaignRepository } from './campaign.repository';

const USERS_PER_READ = 2000;

/** Who has joined a campaign. MySQL knows, and a Bloom filter spares it most of the questions whose answer is no. */
@Injectable()
export class Participation {
  private readonly fills = new SharedRuns<string, void>();

  constructor(
    private readonly locks: Locks,
    private readonly cache: ShardCache,
    private readonly campaigns: CampaignRepository,
    private readonly filter: BloomFilter,
  ) {}

  /** The filter hears of it before the commit, so it never says no to a user who has joined. */
  async join(program: Program, name: string, userId: UserId): Promise<boolean> {
    const campaign = await this.campaigns.get(program.key, name);
    return this.cache.pinned(program, userId, async (sql, shard) =>
      (await this.filter.add(shard, campaign, [userId])) === null ? null : this.campaigns.join(sql, campaign, userId),
    );
  }

  async hasJoined(program: Program, name: string, userId: UserId): Promise<boolean> {
    const campaign = await this.campaigns.get(program.key, name);
    const verdict = await this.cache
      .within(program, userId, (shard) => this.filter.test(shard, campaign, userId))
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
    const shards = await this.cache.all(campaign.programKey);
    for (let page = await this.campaigns.page(campaign, '' as UserId, USERS_PER_READ); page.length > 0;) {
      for (const shard of shards) {
        if ((await this.filter.add(shard, campaign, page.filter(shard.holds))) === null) return;
      }
      page = await this.campaigns.page(campaign, page.at(-1) as UserId, USERS_PER_READ);
    }
    for (const shard of shards) await this.filter.add(shard, campaign, [], true);
  }
}
