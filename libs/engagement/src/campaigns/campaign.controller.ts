import { Allow, ForUser, PROGRAM_PATH } from '@daymark/http';
import { InProgram, type Program } from '@daymark/program';
import type { UserId } from '@daymark/rules';
import { Body, Controller, Delete, Get, HttpCode, Param, Put, Res } from '@nestjs/common';
import { ApiBody, ApiCreatedResponse, ApiNoContentResponse, ApiOkResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';
import { Name } from '../names';
import { CampaignRepository } from './campaign.repository';
import { Participation } from './participation';

const Expected = z
  .int()
  .min(1000)
  .max(1e8)
  .describe('How many users its Bloom filter is sized for. More only cost more looks into MySQL.');

class CampaignPath extends createZodDto(z.object({ campaign: Name })) {}
class CampaignBody extends createZodDto(
  z.strictObject({ expected: Expected.default(100_000) }).meta({ example: { expected: 100_000 } }),
) {}
class CampaignAnswer extends createZodDto(z.object({ name: z.string(), expected: Expected })) {}
class Joined extends createZodDto(z.object({ joined: z.boolean() })) {}
class JoinAnswer extends createZodDto(
  z.object({ joined: z.boolean(), isNew: z.boolean().describe('True with status 201.') }),
) {}

@ApiTags('Marks')
@Controller(PROGRAM_PATH)
export class CampaignController {
  constructor(
    private readonly campaigns: CampaignRepository,
    private readonly participation: Participation,
  ) {}

  @Put('campaigns/:campaign')
  @Allow('server:write', 'Create a campaign. One that is there stays as it is')
  @ApiBody({ type: CampaignBody, required: false })
  @ApiCreatedResponse({ type: CampaignAnswer })
  @ApiOkResponse({ type: CampaignAnswer })
  async putCampaign(
    @InProgram() program: Program,
    @Param() path: CampaignPath,
    @Body() body: CampaignBody,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const isNew = await this.campaigns.create({
      programKey: program.key,
      name: path.campaign,
      expected: body.expected,
    });
    const { name, expected } = await this.campaigns.get(program.key, path.campaign);
    reply.code(isNew ? 201 : 200).send({ name, expected });
  }

  @Put('users/:userId/campaigns/:campaign')
  @Allow('server:write', 'Let a user join a campaign')
  @ApiCreatedResponse({ type: JoinAnswer, description: 'The user has just joined. Only one of many calls gets this' })
  @ApiOkResponse({ type: JoinAnswer, description: 'The user had joined before' })
  async joinCampaign(
    @InProgram() program: Program,
    @ForUser() userId: UserId,
    @Param() path: CampaignPath,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const isNew = await this.participation.join(program, path.campaign, userId);
    reply.code(isNew ? 201 : 200).send({ joined: true, isNew });
  }

  @Get('users/:userId/campaigns/:campaign')
  @Allow('user:read', 'Tell whether a user has joined a campaign')
  @ApiOkResponse({ type: Joined })
  async getParticipation(
    @InProgram() program: Program,
    @ForUser() userId: UserId,
    @Param() path: CampaignPath,
  ): Promise<Joined> {
    return { joined: await this.participation.hasJoined(program, path.campaign, userId) };
  }

  @Delete('users/:userId/campaigns/:campaign')
  @HttpCode(204)
  @Allow('server:write', 'Take a user out of a campaign. Safe to repeat')
  @ApiNoContentResponse()
  leaveCampaign(@InProgram() program: Program, @ForUser() userId: UserId, @Param() path: CampaignPath): Promise<void> {
    return this.campaigns.leave(program.key, [path.campaign], userId);
  }
}
