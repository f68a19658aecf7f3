import { Database, idBytes, idFromBytes, type Sql } from '@daymark/database';
import { Problem } from '@daymark/http';
import type { UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import type { Campaign } from './bloom-filter';

const MAX_CAMPAIGNS = 10_000;

@Injectable()
export class CampaignRepository {
  /** A campaign never changes once it is made. */
  private readonly known = new LRUCache<string, Campaign>({ max: MAX_CAMPAIGNS });

  constructor(private readonly database: Database) {}

  async get(programKey: number, name: string): Promise<Campaign> {
    const key = `${programKey} ${name}`;
    const campaign =
      this.known.get(key) ??
      (await this.database.use((sql) => sql.campaign.findFirst({ where: { programKey, name } })));
    if (!campaign)
      throw new Problem(404, 'campaign_not_found', `There is no campaign "${name}". Create it with PUT first.`);
    this.known.set(key, campaign);
    return campaign;
  }

  /** False if it is there already. */
  create(campaign: Campaign): Promise<boolean> {
    return this.database.transaction(async (sql) => {
      const isNew = (await sql.campaign.createMany({ data: campaign, skipDuplicates: true })).count > 0;
      if (isNew && (await sql.campaign.count({ where: { programKey: campaign.programKey } })) > MAX_CAMPAIGNS) {
        throw new Problem(409, 'campaign_limit', `A program may have ${MAX_CAMPAIGNS} campaigns.`, {
          params: { max: MAX_CAMPAIGNS },
        });
      }
      return isNew;
    });
  }

  /** False if the user had joined already. */
  async join(sql: Sql, { programKey, name }: Campaign, userId: UserId): Promise<boolean> {
    const data = { programKey, campaign: name, userId: idBytes(userId) };
    return (await sql.participant.createMany({ data, skipDuplicates: true })).count > 0;
  }

  async has({ programKey, name }: Campaign, userId: UserId): Promise<boolean> {
    this.database.failIfAway();
    return (
      (await this.database.use((sql) =>
        sql.participant.count({ where: { programKey, campaign: name, userId: idBytes(userId) } }),
      )) > 0
    );
  }

  async page({ programKey, name }: Campaign, after: UserId, limit: number): Promise<UserId[]> {
    const rows = await this.database.use(
      (sql) => sql.$queryRaw<{ user_id: Uint8Array }[]>`
        SELECT user_id FROM participant WHERE program_key = ${programKey} AND campaign = ${name} AND user_id > ${idBytes(after)}
        ORDER BY user_id LIMIT ${limit}`,
    );
    return rows.map((row) => idFromBytes(row.user_id));
  }

  async joinedBy(programKey: number, userId: UserId): Promise<string[]> {
    const rows = await this.database.use(
      (sql) => sql.$queryRaw<{ name: string }[]>`
        SELECT name FROM campaign AS c STRAIGHT_JOIN participant AS p
          ON p.program_key = c.program_key AND p.campaign = c.name AND p.user_id = ${idBytes(userId)}
        WHERE c.program_key = ${programKey} ORDER BY name`,
    );
    return rows.map(({ name }) => name);
  }

  /** The user's bits stay in the filters, where they name nobody and only cost a look into MySQL. */
  async leave(programKey: number, names: readonly string[], userId: UserId): Promise<void> {
    await this.database.use((sql) =>
      sql.participant.deleteMany({ where: { programKey, campaign: { in: [...names] }, userId: idBytes(userId) } }),
    );
  }
}
