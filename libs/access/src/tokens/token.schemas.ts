import { InstantText, Multiplier } from '@daymark/common';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

export class TokenBody extends createZodDto(
  z.strictObject({
    ttlSeconds: z.int().min(1).max(86_400).default(3600).describe("Its life, on the program's clock."),
    readOnly: z.boolean().default(false).describe('Must be true if the key has read or support access.'),
    multiplier: Multiplier.optional(),
  }),
) {}

export class TokenAnswer extends createZodDto(z.object({ token: z.string(), expiresAt: InstantText })) {}
