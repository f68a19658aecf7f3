import { FRIENDS_RULE, InstantText, MAX_FRIENDS, Multiplier, UserIdInput } from '@daymark/http';
import { createZodDto } from 'nestjs-zod';
import { z } from 'zod';

export const MAX_TOKEN_SECONDS = 86_400;

export class TokenBody extends createZodDto(
  z
    .strictObject({
      ttlSeconds: z.int().min(1).max(MAX_TOKEN_SECONDS).default(3600).describe("Its life, on the program's clock."),
      readOnly: z.boolean().default(false).describe('Must be true if the key has read or support access.'),
      multiplier: Multiplier.optional(),
      friends: z
        .array(UserIdInput)
        .max(MAX_FRIENDS, FRIENDS_RULE)
        .optional()
        .describe("The users whom it may name for shared streaks and the friends' leaderboard."),
    })
    .meta({ example: { ttlSeconds: 3600 } }),
) {}

export class TokenAnswer extends createZodDto(z.object({ token: z.string(), expiresAt: InstantText })) {}
