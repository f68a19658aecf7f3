import { Allow, ForUser, MEMBER_PATH, Repeatable } from '@daymark/http';
import { InProgram, type Program } from '@daymark/program';
import type { UserId } from '@daymark/rules';
import { Body, Controller, Get, HttpCode, Param, Post } from '@nestjs/common';
import { ApiOkResponse, ApiTags } from '@nestjs/swagger';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';
import { Name } from '../names';
import { ReadMarks } from './read-marks';

const Items = z.array(z.int().min(0)).max(1000);
const Count = z.int().describe('How many items of the list are marked.');

class ReadListPath extends createZodDto(z.object({ list: Name })) {}
class ReadMarksBody extends createZodDto(
  z.strictObject({ set: Items.default([]), clear: Items.default([]) }).meta({ example: { set: [1, 2], clear: [3] } }),
) {}
class ReadTestBody extends createZodDto(z.strictObject({ items: Items }).meta({ example: { items: [2, 3] } })) {}
class ReadCount extends createZodDto(z.object({ count: Count })) {}
class ReadTestAnswer extends createZodDto(
  z.object({ count: Count, marked: z.array(z.boolean()).describe('In the order asked.') }),
) {}

@ApiTags('Marks')
@Controller(`${MEMBER_PATH}/read-marks/:list`)
export class ReadMarkController {
  constructor(private readonly marks: ReadMarks) {}

  @Get()
  @Allow('user:read', "Count a user's marked items")
  @ApiOkResponse({ type: ReadCount })
  async countReadMarks(
    @InProgram() program: Program,
    @ForUser() userId: UserId,
    @Param() path: ReadListPath,
  ): Promise<ReadCount> {
    return { count: (await this.marks.test(program, userId, path.list, [])).count };
  }

  @Post()
  @HttpCode(200)
  @Allow('user:write', 'Set and clear up to 1,000 marks each. Safe to repeat')
  @Repeatable()
  @ApiOkResponse({ type: ReadCount })
  changeReadMarks(
    @InProgram() program: Program,
    @ForUser() userId: UserId,
    @Param() path: ReadListPath,
    @Body() body: ReadMarksBody,
  ): Promise<ReadCount> {
    return this.marks.change(program, userId, path.list, body.set, body.clear);
  }

  @Post('test')
  @HttpCode(200)
  @Allow('user:read', 'Tell which of up to 1,000 items are marked')
  @Repeatable()
  @ApiOkResponse({ type: ReadTestAnswer })
  testReadMarks(
    @InProgram() program: Program,
    @ForUser() userId: UserId,
    @Param() path: ReadListPath,
    @Body() body: ReadTestBody,
  ): Promise<ReadTestAnswer> {
    return this.marks.test(program, userId, path.list, body.items);
  }
}
