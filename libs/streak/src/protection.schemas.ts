import { TimeZone } from '@daymark/common';
import { BACKWARD_RANGE, DayInput } from '@daymark/http';
import { TimeOfDay } from '@daymark/program';
import { Note, Price, Reason } from '@daymark/reward';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

export class TimeZoneBody extends createZodDto(
  z.strictObject({ timeZone: TimeZone }).meta({ example: { timeZone: 'Asia/Shanghai' } }),
) {}

export class ReminderBody extends createZodDto(
  z
    .strictObject({ at: TimeOfDay.nullable().describe("In the member's zone. Null sends none.") })
    .meta({ example: { at: '08:00' } }),
) {}

export class FreezeBody extends createZodDto(
  z
    .strictObject({ free: z.boolean().default(false).describe('Grants it at no price.'), note: Note, price: Price })
    .meta({ example: { free: false } }),
) {}

export class ExcuseBody extends createZodDto(
  z
    .strictObject({ from: DayInput, to: DayInput, reason: Reason, note: Note })
    .refine(({ from, to }) => !(to < from), BACKWARD_RANGE)
    .meta({ example: { from: '2027-03-01', to: '2027-03-03', reason: 'In hospital' } }),
) {}

export class ExcusePath extends createZodDto(
  z.object({ entryId: z.string().describe("The id of the excuse's entry.") }),
) {}
