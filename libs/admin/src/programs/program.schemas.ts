import { cursorOf, Flag, InstantInput, InstantText, limitUpTo, listOf, TextOrNull } from '@daymark/http';
import { ProgramSettings } from '@daymark/program';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';
import { patchOf } from './merge-patch';

const BesideSettings = {
  id: z.string().optional().describe('Must be the id in the path. It lets a program that was read be sent back.'),
  clock: InstantInput.nullish().describe('Makes a new program a sandbox, whose clock stands at this instant.'),
};

export class ProgramBody extends createZodDto(
  ProgramSettings.safeExtend(BesideSettings).meta({
    example: { timeZone: 'Asia/Shanghai', rewards: { cycle: [1, 2, 3] } },
  }),
) {}

export class ProgramPatchBody extends createZodDto(
  z
    .strictObject({ ...(patchOf(ProgramSettings).shape as object), ...BesideSettings })
    .meta({ example: { makeUp: { price: 30 } } }),
) {}

export class WriteQuery extends createZodDto(
  z.strictObject({ dryRun: Flag.describe('Answers with the resulting settings, and stores nothing.') }),
) {}

const SettingsView = z.object({ ...ProgramSettings.shape, timeZone: z.string() }).meta({ id: 'Settings' });

export class RevisionList extends createZodDto(
  listOf(
    z.object({
      revision: z.int(),
      at: InstantText.describe('In real time, also for a sandbox.'),
      by: TextOrNull.describe('Null for the settings that the first start made, or that an upgrade found.'),
      settings: SettingsView,
    }),
  ),
) {}
export class RevisionsQuery extends createZodDto(
  z.strictObject({ limit: limitUpTo(100, 20), cursor: cursorOf(z.int32()) }),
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
