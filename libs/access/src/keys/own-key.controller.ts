import { ignore } from '@daymark/common';
import { Allow, formatInstant, From, InstantText, PERMISSIONS } from '@daymark/http';
import { Programs } from '@daymark/program';
import { Controller, Get } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';
import type { Key } from './key';

class OwnKeyAnswer extends createZodDto(
  z.object({
    name: z.string(),
    permissions: z.array(z.enum(PERMISSIONS)),
    programs: z.array(z.string()).describe('The ids of the programs that exist and that the key may use.'),
    maxGrant: z.int().nullable(),
    expiresAt: InstantText.nullable(),
  }),
) {}

@ApiTags('Credentials')
@Controller('v1/key')
export class OwnKeyController {
  constructor(private readonly programs: Programs) {}

  @Get()
  @Allow('key', "Tell what the caller's own key may do")
  @ApiOkResponse({ type: OwnKeyAnswer })
  async getOwnKey(@From() { name, permissions, programs, maxGrant, expiresAt }: Key): Promise<OwnKeyAnswer> {
    // While MySQL is away, the programs that are known will do.
    await this.programs.refresh().catch(ignore);
    const ids = this.programs.all().map(({ id }) => id);
    return {
      name,
      permissions: [...permissions],
      programs: ids.filter((id) => programs?.includes(id) ?? true).sort(),
      maxGrant: maxGrant ?? null,
      expiresAt: Number.isFinite(expiresAt) ? formatInstant(expiresAt) : null,
    };
  }
}
