import { Allow, Repeatable } from '@daymark/http';
import { ProgramSettings, toRuleBook } from '@daymark/program';
import { addDays, parseDay, rehearse, REWARD_KINDS, span } from '@daymark/rules';
import { Body, Controller, HttpCode, Post } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

/** From the first of a month, so that monthly bonuses show on the day with their number. */
const FIRST_DAY = parseDay('2027-01-01');
const DAYS = span(FIRST_DAY, addDays(FIRST_DAY, 29));

const Range = { min: z.int(), max: z.int().describe('Above `min` for a random reward.') };

class PreviewBody extends createZodDto(
  ProgramSettings.meta({ example: { timeZone: 'Asia/Shanghai', rewards: { cycle: [1, 2, 3] } } }),
) {}
class PreviewAnswer extends createZodDto(
  z.object({
    days: z.array(
      z.object({
        streak: z.int(),
        parts: z.array(z.object({ kind: z.enum(REWARD_KINDS), ...Range, item: z.string().optional() })),
        earnsFreeze: z.boolean(),
      }),
    ),
  }),
) {}

@ApiTags('Programs')
@Controller('v1/previews')
export class PreviewController {
  @Post()
  @HttpCode(200)
  @Allow('admin', 'Tell what 30 check-ins in a row would pay under some settings. Stores nothing')
  @Repeatable()
  @ApiOkResponse({ type: PreviewAnswer })
  previewProgram(@Body() settings: PreviewBody): PreviewAnswer {
    const rules = toRuleBook(settings, new Uint8Array());
    const most = rehearse(rules, DAYS, 'most');
    const days = rehearse(rules, DAYS, 'least').map(({ reward, earnsFreeze }, index) => ({
      streak: index + 1,
      parts: reward.parts.map(({ kind, points, item }, part) => {
        return { kind, min: points, max: most[index]?.reward.parts[part]?.points ?? points, item };
      }),
      earnsFreeze,
    }));
    return { days };
  }
}
