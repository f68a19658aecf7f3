import { Allow, DayInput, DayText, Repeatable } from '@daymark/http';
import { ProgramSettings, toRuleBook } from '@daymark/program';
import { addDays, formatDay, rangeOf, rehearse, REWARD_KINDS, span } from '@daymark/rules';
import { BoostView, Choices, GoodsFields } from '@daymark/views';
import { Body, Controller, HttpCode, Post, Query } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

const PREVIEW_DAYS = 30;

class PreviewBody extends createZodDto(
  ProgramSettings.meta({ example: { timeZone: 'Asia/Shanghai', rewards: { cycle: [1, 2, 3] } } }),
) {}

class PreviewQuery extends createZodDto(
  z.strictObject({
    // The first of a month, so that monthly bonuses show on the day with their number.
    from: DayInput.prefault('2027-01-01').describe('The day of the first check-in.'),
  }),
) {}

class PreviewAnswer extends createZodDto(
  z.object({
    days: z.array(
      z.object({
        day: DayText,
        streak: z.int(),
        parts: z.array(
          z.object({
            kind: z.enum(REWARD_KINDS),
            min: z.int(),
            max: z.int().describe('Above `min` for a random reward.'),
            ...GoodsFields,
            oneOf: Choices,
          }),
        ),
        boost: BoostView,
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
  @Allow('key', 'Tell what 30 check-ins in a row would pay under some settings. Stores nothing')
  @Repeatable()
  @ApiOkResponse({ type: PreviewAnswer })
  previewProgram(@Body() settings: PreviewBody, @Query() { from }: PreviewQuery): PreviewAnswer {
    const paydays = rehearse(toRuleBook(settings, new Uint8Array()), span(from, addDays(from, PREVIEW_DAYS - 1)));
    const days = paydays.map(({ day, streak, step, reward, earnsFreeze }) => ({
      day: formatDay(day),
      streak,
      parts: reward.parts.map(({ kind, points, ...goods }) => {
        if (kind !== 'daily') return { kind, min: points, max: points, ...goods };
        return { kind, ...rangeOf(step), ...('oneOf' in step ? { oneOf: step.oneOf } : goods) };
      }),
      boost: step.boost,
      earnsFreeze,
    }));
    return { days };
  }
}
