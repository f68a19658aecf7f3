import { OnChanges, type Change, type Reaction } from '@daymark/member-store';
import type { Program } from '@daymark/program';
import type { UserId } from '@daymark/rules';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { CampaignRepository } from './campaigns/campaign.repository';
import { ReadMarks } from './read-marks/read-marks';

export const EngagementExport = z.object({
  readMarks: z.array(
    z.object({
      list: z.string(),
      blocks: z.array(
        z.object({ firstItem: z.int(), bits: z.string().describe('Base64, with the first item in the top bit.') }),
      ),
    }),
  ),
  campaigns: z.array(z.string()),
});

/** All that the marks hold about one user. A reach sketch holds nothing that names one. */
@Injectable()
export class UserEngagement {
  constructor(
    private readonly readMarks: ReadMarks,
    private readonly campaigns: CampaignRepository,
  ) {}

  async export(program: Program, userId: UserId): Promise<z.infer<typeof EngagementExport>> {
    return {
      readMarks: await this.readMarks.export(program, userId),
      campaigns: await this.campaigns.joinedBy(program.key, userId),
    };
  }

  /** An erasure that MySQL had lost has left the marks there too. */
  @OnChanges()
  react(changes: readonly Change[]): Reaction {
    const erasures = changes.filter(({ isErasure, recovered }) => isErasure && recovered);
    return {
      store: () => Promise.resolve(),
      committed: async () => {
        for (const { program, userId } of erasures) await this.erase(program, userId);
      },
    };
  }

  async erase(program: Program, userId: UserId): Promise<void> {
    await this.readMarks.erase(program, userId);
    await this.campaigns.leave(program.key, await this.campaigns.joinedBy(program.key, userId), userId);
  }
}
