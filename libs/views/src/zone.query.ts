import { TimeZone } from '@daymark/common';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

/** The query of each read that a page shows together, so that all agree on what day it is. */
export class ZoneQuery extends createZodDto(
  z.strictObject({ timeZone: TimeZone.optional().describe('Used while the member has no zone of their own.') }),
) {}
