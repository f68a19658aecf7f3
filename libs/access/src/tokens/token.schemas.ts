import { InstantText, Multiplier } from '@daymark/http';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

export const MAX_TOKEN_SECONDS = 86_400;

export class TokenBody extends createZodDto(
  z
    .strictObject({
      ttlSeconds: z.int().min(1).max(MAX_TOKEN_SECONDS).default(3600).describe("Its life, on the program's clock."),
      readOnly: z.boolean().default(false).describe('Must be true if the key has read or support access.'),
      multiplier: Multiplier.optional(),
    })
    .meta({ example: { ttlSeconds: 3600 } }),
) {}

export class TokenAnswer extends createZodDto(z.object({ token: z.string(), expiresAt: InstantText })) {}
