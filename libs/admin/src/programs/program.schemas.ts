import { cursorOf, InstantInput, InstantText, limitUpTo, listOf } from '@daymark/http';
import { ProgramSettings } from '@daymark/program';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

export class ProgramBody extends createZodDto(
  ProgramSettings.safeExtend({
    id: z.string().optional().describe('Must be the id in the path. It lets a program that was read be sent back.'),
    clock: InstantInput.nullish().describe('Makes a new program a sandbox, whose clock stands at this instant.'),
  }).meta({ example: { timeZone: 'Asia/Shanghai', rewards: { cycle: [1, 2, 3] } } }),
) {}

const ProgramView = z
  .object({
    ...ProgramSettings.shape,
    id: z.string(),
    timeZone: z.string(),
    clock: InstantText.nullable().describe("A sandbox's own time."),
  })
  .meta({ id: 'Program' });

export class ProgramAnswer extends createZodDto(ProgramView.extend({})) {}
export class ProgramList extends createZodDto(listOf(ProgramView)) {}
export class ProgramsQuery extends createZodDto(
  z.strictObject({ limit: limitUpTo(1000, 1000), cursor: cursorOf(z.string()) }),
) {}

export class RemovalQuery extends createZodDto(
  z.strictObject({ confirm: z.string("must repeat the program's id").describe("The program's id, once more.") }),
) {}

export class ClockBody extends createZodDto(
  z.strictObject({ now: InstantInput }).meta({ example: { now: '2027-03-01T09:00:00+08:00' } }),
) {}
export class ClockAnswer extends createZodDto(z.object({ now: InstantText })) {}
