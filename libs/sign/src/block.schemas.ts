import { Note, Reason } from '@daymark/reward';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

export class BlockBody extends createZodDto(
  z
    .strictObject({ reason: Reason.describe('Shown in the ledger, but not to a user token.'), note: Note })
    .meta({ example: { reason: 'Checks in by script' } }),
) {}
